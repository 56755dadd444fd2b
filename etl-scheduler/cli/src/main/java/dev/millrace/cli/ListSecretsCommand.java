package dev.millrace.cli;

import dev.millrace.data.Attribute;
import dev.millrace.data.DataType;
import dev.millrace.data.Entity;
import dev.millrace.data.Origin;
import dev.millrace.data.Row;
import dev.millrace.run.SecretSource.Kind;
import dev.millrace.scheduler.store.SecretKeys;
import dev.millrace.scheduler.store.StoredSecrets.Entry;
import java.io.IOException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;

/** Lists the stored connections or variables, for which it needs no key. */
abstract class ListSecretsCommand implements Subcommand {
    @Mixin
    FormatOption format = new FormatOption();

    @Mixin
    LogOption log = new LogOption();

    private final Kind kind;
    private final List<String> columns;

    ListSecretsCommand(Kind kind, String... columns) {
        this.kind = kind;
        this.columns = List.of(columns);
    }

    @Override
    public int run(Millrace millrace) throws IOException {
        Entity entity = Entity.of(
                kind + "s",
                columns.stream()
                        .map(name -> Attribute.of(name, DataType.STRING))
                        .toArray(Attribute[]::new));
        Stream<Row> rows = log.existing(millrace.shell()).stream()
                .flatMap(found -> found.secrets(SecretKeys.none()).list(kind).stream())
                .map(entry -> Row.of(
                        entity,
                        Origin.of(entity.name()),
                        columns.stream()
                                .map(column -> value(entry, column).orElse(null))
                                .toArray()));
        format.print(rows, Long.MAX_VALUE, millrace);
        return Millrace.DONE;
    }

    private static Optional<String> value(Entry entry, String column) {
        return switch (column) {
            case "name" -> Optional.of(entry.name());
            case "type" -> entry.type();
            case "address" -> entry.address();
            case "description" -> entry.description();
            case "key" -> entry.keyId();
            case "changedAt" ->
                Optional.of(entry.changedAt().truncatedTo(ChronoUnit.SECONDS).toString());
            default -> throw new IllegalArgumentException(column);
        };
    }
}
