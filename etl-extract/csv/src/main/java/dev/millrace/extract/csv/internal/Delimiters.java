package dev.millrace.extract.csv.internal;

import dev.millrace.data.DocumentException;
import dev.millrace.run.Context;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the delimiter that gives the most records one width above 1. */
final class Delimiters {
    private static final int SAMPLE_RECORDS = 1000;
    private static final int LONGEST_NUMBER = 64;
    private static final String SIGNS = "(?:[-+−()%\\p{Sc}\\h]|[A-Z]{3})*";
    private static final String DECIMAL_COMMA = "(?:\\d*|\\d{1,3}(?:[.'’\\h]\\d{3})+),\\d+";
    private static final String DECIMAL_POINT =
            "(?:\\d+|\\d{1,3}(?:[.'’\\h]\\d{3})+|\\d{1,3}(?:,\\d{2,3})*,\\d{3})(?:\\.\\d*)?|\\.\\d+";
    private static final Pattern NUMBER =
            Pattern.compile(SIGNS + "(?:" + DECIMAL_COMMA + "|" + DECIMAL_POINT + ")(?:[eE][-+]?\\d+)?" + SIGNS);

    private Delimiters() {}

    /** The delimiter, or {@link Dialect#NONE} for a text of one column. */
    static int detect(TextFile text, Dialect dialect, Context context) {
        int best = Dialect.NONE;
        int bestCount = 0;
        for (int i = 0; i < Dialect.USUAL_DELIMITERS.length(); i++) {
            char candidate = Dialect.USUAL_DELIMITERS.charAt(i);
            int count = dialect.isSpecial(candidate) ? 0 : agreeing(text, dialect.withDelimiter(candidate), context);
            if (count > bestCount) {
                best = candidate;
                bestCount = count;
            }
        }
        return best;
    }

    private static int agreeing(TextFile text, Dialect dialect, Context context) {
        Map<Integer, Integer> recordsOfWidth = new HashMap<>();
        boolean columnOfNumbers = dialect.delimiter() == ',';
        try (RecordSplitter records = new RecordSplitter(text, dialect, context, 1)) {
            try {
                int seen = 0;
                for (Object[] fields = records.next(); fields != null; fields = records.next()) {
                    if (fields.length == 0) {
                        continue;
                    }
                    recordsOfWidth.merge(fields.length, 1, Integer::sum);
                    columnOfNumbers = columnOfNumbers && (seen == 0 ? fields.length == 1 : isNumber(fields));
                    if (++seen == SAMPLE_RECORDS) {
                        break;
                    }
                }
            } catch (DocumentException e) {
                // If this is the delimiter, the reading will report the fault. It must not hide it as one column.
                recordsOfWidth.merge(records.width() + 1, 1, Integer::sum);
                columnOfNumbers = columnOfNumbers && records.width() == 0;
            }
        }
        recordsOfWidth.remove(1);
        return columnOfNumbers
                ? 0
                : recordsOfWidth.values().stream().max(Integer::compare).orElse(0);
    }

    private static boolean isNumber(Object[] fields) {
        String whole = Arrays.stream(fields).map(String::valueOf).collect(Collectors.joining(","));
        return whole.isBlank()
                || (whole.length() <= LONGEST_NUMBER && NUMBER.matcher(whole).matches());
    }
}
