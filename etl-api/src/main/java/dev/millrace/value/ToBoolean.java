package dev.millrace.value;

import dev.millrace.data.Annotation;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Into a boolean, from the usual words and the column's own. */
final class ToBoolean implements Conversion {
    private final Map<String, Boolean> words = new HashMap<>();

    ToBoolean(Column column) {
        List<String> yes = folded(column, ValueAnnotations.TRUE_VALUES);
        List<String> no = folded(column, ValueAnnotations.FALSE_VALUES);
        yes.stream().filter(no::contains).findFirst().ifPresent(word -> {
            throw new ModelException(Names.quote(word) + " is in both trueValues and falseValues");
        });
        List.of("true", "t", "1", "yes", "y", "да", "истина").forEach(word -> words.put(word, true));
        List.of("false", "f", "0", "no", "n", "нет", "ложь").forEach(word -> words.put(word, false));
        yes.forEach(word -> words.put(word, true));
        no.forEach(word -> words.put(word, false));
    }

    @Override
    public Object apply(Object value) {
        if (value instanceof Boolean) {
            return value;
        }
        Boolean known = value instanceof String word ? words.get(word) : null;
        if (known != null) {
            return known;
        }
        String text = Cells.text(value instanceof BigDecimal number ? number.stripTrailingZeros() : value);
        Boolean meaning = words.get(text.toLowerCase(Locale.ROOT));
        if (meaning == null) {
            throw BadValueException.of(value, "is not a boolean");
        }
        return meaning;
    }

    private static List<String> folded(Column column, Annotation<List<String>> annotation) {
        return column.find(annotation).orElse(List.of()).stream()
                .map(word -> Cells.trim(word).toLowerCase(Locale.ROOT))
                .toList();
    }
}
