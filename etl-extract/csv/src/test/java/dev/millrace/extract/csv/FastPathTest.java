package dev.millrace.extract.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.data.DocumentException;
import dev.millrace.extract.grid.GridRow;
import dev.millrace.run.Context;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** UTF-8 is split as bytes unless there is an escape character, so one that never occurs chooses the general splitter. */
class FastPathTest {
    private static final Map<String, Object> FAST = Map.of("delimiter", ",", "encoding", "UTF-8");
    private static final Map<String, Object> GENERAL = Map.of("delimiter", ",", "encoding", "UTF-8", "escape", "~");
    private static final List<String> PIECES =
            List.of("a", "bc", " ", "\t", "é", "Чай", "😀", ",", ",", "\"", "\"\"", "\n", "\r\n", "\r", "\uFFFD");

    @Property(seed = "11", tries = 2000)
    void anyTextReadsAsTheGeneralSplitterReadsIt(@ForAll long seed) {
        Random random = new Random(seed);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        text.writeBytes((random.nextBoolean() ? "h,i\n" : "\uFEFFh\r\n").getBytes(UTF_8));
        if (random.nextInt(20) == 0) {
            // What follows then straddles the end of the buffer.
            text.writeBytes(("x".repeat(1022) + "\r\n").repeat(127).getBytes(UTF_8));
            text.writeBytes(("y".repeat(970 + random.nextInt(50)) + "\n").getBytes(UTF_8));
        }
        for (int fields = random.nextInt(14); fields > 0; fields--) {
            text.writeBytes(field(random).getBytes(UTF_8));
            if (random.nextInt(100) == 0) {
                text.write(0xC3);
            }
            text.writeBytes(List.of(",", ",", ",", "\n", "\r\n", "\r", "")
                    .get(random.nextInt(7))
                    .getBytes(UTF_8));
        }
        Context context = random.nextInt(10) > 0
                ? Reading.CONTEXT
                : Reading.CONTEXT
                        .withVariable("maxFieldSize", 1 + random.nextInt(6))
                        .withVariable("maxColumns", 2 + random.nextInt(4));

        Object expected = outcome(text.toByteArray(), GENERAL, context);

        assertThat(outcome(text.toByteArray(), FAST, context))
                .as(text.toString(UTF_8))
                .isEqualTo(expected);
        Statistics.collect(expected instanceof List);
        Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 40 && share < 95));
    }

    private static String field(Random random) {
        StringBuilder value = new StringBuilder();
        for (int pieces = random.nextInt(4); pieces > 0; pieces--) {
            value.append(PIECES.get(random.nextInt(PIECES.size() - (random.nextInt(4) == 0 ? 0 : 1))));
        }
        return random.nextBoolean() ? '"' + value.toString().replace("\"", "\"\"") + '"' : value.toString();
    }

    private static Object outcome(byte[] text, Map<String, Object> settings, Context context) {
        try {
            Reading reading = Reading.of(text, settings, context);
            return List.of(
                    reading.table(), reading.rows().stream().map(GridRow::line).toList(), reading.warnings());
        } catch (DocumentException e) {
            return e.getMessage();
        }
    }
}
