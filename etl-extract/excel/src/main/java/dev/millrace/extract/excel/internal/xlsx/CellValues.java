package dev.millrace.extract.excel.internal.xlsx;

import dev.millrace.data.Names;
import dev.millrace.extract.excel.internal.cells.Decimals;
import dev.millrace.extract.excel.internal.cells.Flags;
import dev.millrace.extract.excel.internal.cells.IsoDates;
import dev.millrace.extract.excel.internal.cells.SharedStrings;
import dev.millrace.extract.excel.internal.pack.XmlCursor;
import dev.millrace.value.Cell;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a cell's XML into its value, or into its formula if those are wanted. It serves one pass. */
final class CellValues {
    /** What a cell's XML says, not yet judged. */
    record Written(
            String type,
            int style,
            @Nullable String stored,
            @Nullable String formula,
            @Nullable Object inline) {}

    private final SharedStrings strings;
    private final Styles styles;
    private final Cell.DateSystem dates;
    private final @Nullable Formulas formulas;
    private final RichText richText = new RichText();

    CellValues(SharedStrings strings, Styles styles, Cell.DateSystem dates, @Nullable Formulas formulas) {
        this.strings = strings;
        this.styles = styles;
        this.dates = dates;
        this.formulas = formulas;
    }

    /** Leaves the cell just entered, giving null if it is empty. */
    @Nullable
    Object read(XmlCursor xml, long row, int column) {
        String type = Objects.requireNonNullElse(xml.attribute("t"), "n");
        int style = xml.integer("s", 0);
        String stored = null;
        String formula = null;
        Object inline = null;
        while (xml.nextChild()) {
            switch (xml.name()) {
                case "v" -> stored = xml.text();
                case "f" -> formula = formulas == null ? "=" + xml.text() : formulas.read(xml, row, column);
                case "is" -> inline = richText.read(xml);
                default -> xml.skip();
            }
        }
        if (formulas != null) {
            formula = formula == null ? formulas.covering(row, column) : formula;
            if (formula != null) {
                return formula;
            }
        }
        return value(xml, new Written(type, style, stored, formula, inline));
    }

    boolean wantsFormulas() {
        return formulas != null;
    }

    /** Null if the cell is empty. */
    @Nullable
    Object value(XmlCursor xml, Written cell) {
        String type = cell.type();
        String stored = cell.stored();
        String formula = cell.formula();
        Object inline = cell.inline();
        boolean textual = type.equals("str") || type.equals("inlineStr");
        Object value;
        if (inline != null && (stored == null || textual)) {
            value = inline;
        } else if (stored != null && textual) {
            value = RichText.unescaped(stored);
        } else if (stored != null && !stored.isBlank()) {
            value = typed(xml, type, stored.strip(), cell.style());
        } else {
            value = formula == null ? inline : new Cell.Uncalculated(formula);
        }
        return value instanceof String text && text.isEmpty() ? null : value;
    }

    /** A value that is not what its type says is kept as text, for the conversion to judge. */
    private Object typed(XmlCursor xml, String type, String stored, int style) {
        return switch (type) {
            case "s" -> shared(xml, stored);
            case "b" -> Flags.parse(stored);
            case "e" -> new Cell.Failed(stored);
            case "d" ->
                IsoDates.cell(stored, dates).map(Object.class::cast).orElseGet(() -> number(xml, stored, style));
            default -> number(xml, stored, style);
        };
    }

    /** A shared text; null if it is empty or there is none such, which {@link #value} tells apart. */
    @Nullable
    Object shared(long index) {
        Object text = index < strings.size() ? strings.get((int) index) : null;
        return text instanceof String plain && plain.isEmpty() ? null : text;
    }

    /** A number's cell; null if {@link #value} must judge it. */
    @Nullable
    Object number(double number, int style) {
        return style > 0 && styles.lost() ? null : styles.format(style).cell(number, dates);
    }

    private Object shared(XmlCursor xml, String stored) {
        double index = Decimals.parse(stored);
        if (!(index >= 0 && index < strings.size() && index == Math.rint(index))) {
            throw xml.damaged("a cell points to the shared text " + Names.quote(stored) + ", and there are "
                    + strings.size() + ".");
        }
        return strings.get((int) index);
    }

    private Object number(XmlCursor xml, String stored, int style) {
        if (style > 0 && styles.lost()) {
            throw xml.damaged("its styles are missing, so a date cannot be told from a number.");
        }
        double number = Decimals.parse(stored);
        return Double.isFinite(number) ? styles.format(style).cell(number, dates) : stored;
    }
}
