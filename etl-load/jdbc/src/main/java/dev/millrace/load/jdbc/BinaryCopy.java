package dev.millrace.load.jdbc;

import dev.millrace.data.Row;
import dev.millrace.data.Texts;
import dev.millrace.extract.jdbc.spi.Column;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** COPY's binary format, which spares both sides the text of numbers and dates. */
final class BinaryCopy implements CopyFormat {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xff, '\r', '\n', 0};
    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long EPOCH_SECOND = EPOCH_DAY * 86_400;
    private static final byte JSONB_VERSION = 1;

    private interface Encoder {
        void write(Object value, CopyBuffer out);
    }

    private final Encoder[] encoders;

    private BinaryCopy(Encoder[] encoders) {
        this.encoders = encoders;
    }

    /** The format for these columns, if each is of a type whose encoding is known here. */
    static Optional<CopyFormat> of(List<Column> columns) {
        Encoder[] encoders = new Encoder[columns.size()];
        for (int i = 0; i < encoders.length; i++) {
            Encoder encoder = encoder(columns.get(i).sqlType());
            if (encoder == null) {
                return Optional.empty();
            }
            encoders[i] = encoder;
        }
        return Optional.of(new BinaryCopy(encoders));
    }

    private static @Nullable Encoder encoder(String sqlType) {
        return switch (sqlType) {
            case "text", "character varying", "character", "json" -> (value, out) -> bytes(utf8(value), out);
            case "jsonb" ->
                (value, out) -> {
                    byte[] text = utf8(value);
                    out.field(1 + text.length).put(JSONB_VERSION).put(text);
                };
            case "bytea" -> (value, out) -> bytes((byte[]) value, out);
            case "integer" -> (value, out) -> out.field(4).putInt((Integer) value);
            case "bigint" -> (value, out) -> out.field(8).putLong((Long) value);
            case "numeric" -> (value, out) -> BinaryNumeric.write((BigDecimal) value, out);
            case "double precision" -> (value, out) -> out.field(8).putLong(Double.doubleToLongBits((Double) value));
            case "boolean" -> (value, out) -> out.field(1).put((Boolean) value ? 1 : 0);
            case "date" -> (value, out) -> out.field(4).putInt((int) (((LocalDate) value).toEpochDay() - EPOCH_DAY));
            case "time without time zone" ->
                (value, out) -> out.field(8).putLong(((LocalTime) value).toNanoOfDay() / 1000);
            case "timestamp without time zone" -> (value, out) -> timestamp((LocalDateTime) value, ZoneOffset.UTC, out);
            case "timestamp with time zone" ->
                (value, out) -> {
                    OffsetDateTime time = (OffsetDateTime) value;
                    timestamp(time.toLocalDateTime(), time.getOffset(), out);
                };
            case "uuid" ->
                (value, out) -> {
                    UUID id = (UUID) value;
                    out.field(16).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
                };
            default -> null;
        };
    }

    private static byte[] utf8(Object value) {
        return Texts.of(value).getBytes(StandardCharsets.UTF_8);
    }

    private static void bytes(byte[] bytes, CopyBuffer out) {
        out.field(bytes.length).put(bytes);
    }

    private static void timestamp(LocalDateTime time, ZoneOffset offset, CopyBuffer out) {
        long micros = time.toLocalTime().toNanoOfDay() / 1000 % 1_000_000;
        out.field(8).putLong((time.toEpochSecond(offset) - EPOCH_SECOND) * 1_000_000 + micros);
    }

    @Override
    public String name() {
        return "binary";
    }

    @Override
    public void start(CopyBuffer out) {
        // No flags, and no header extension.
        out.put(SIGNATURE).putInt(0).putInt(0);
    }

    @Override
    public void write(Row row, CopyBuffer out) {
        out.putShort(encoders.length);
        for (int i = 0; i < encoders.length; i++) {
            Object value = row.get(i);
            if (value == null) {
                out.putInt(-1);
            } else {
                encoders[i].write(value, out);
            }
        }
    }

    @Override
    public void end(CopyBuffer out) {
        out.putShort(-1);
    }
}
