package dev.millrace.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.value.Cell.DateSystem;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The arithmetic on cells gives what the JDK's general classes give. */
class StoredTest {
    private final Random random = new Random(1);

    @Test
    void aFractionIsShownWithFifteenDigits() {
        for (int i = 0; i < 200_000; i++) {
            double round = i % 3 == 0 ? random.nextDouble() : i % 3 == 1 ? random.nextInt(1000) / 1000.0 : 1;
            double near = round * Math.pow(10, random.nextInt(30) - 12) * (random.nextBoolean() ? 1 : -1);
            double value = near + Math.ulp(near) * (random.nextInt(21) - 10);
            if (value != Math.rint(value)) {
                BigDecimal shown =
                        BigDecimal.valueOf(value).round(new MathContext(15)).stripTrailingZeros();

                assertThat(Stored.value(new Cell.Numeric(value, 0, DateSystem.FROM_1900)))
                        .isEqualTo(shown.setScale(Math.max(0, shown.scale())));
            }
        }
    }

    @Test
    void aSerialCountsFromItsDayZero() {
        for (int i = 0; i < 50_000; i++) {
            double serial =
                    random.nextInt(i % 2 == 0 ? 100 : 2_958_465) + (i % 7 == 0 ? 1 - 1e-9 : random.nextDouble());
            DateSystem system = random.nextBoolean() ? DateSystem.FROM_1900 : DateSystem.FROM_1904;
            LocalDate zero = system == DateSystem.FROM_1904
                    ? LocalDate.of(1904, 1, 1)
                    : LocalDate.of(1899, 12, serial < 61 ? 31 : 30);

            assertThat(Cell.Dated.ofSerial(serial, system))
                    .isEqualTo(new Cell.Dated(
                            zero.atStartOfDay().plus(Math.round(serial * 86_400_000), ChronoUnit.MILLIS), serial));
        }
    }
}
