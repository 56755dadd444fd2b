package dev.millrace.cli;

import dev.millrace.data.Attribute;
import dev.millrace.data.DataType;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.data.Origin;
import dev.millrace.data.Row;
import dev.millrace.scheduler.time.Interval;
import dev.millrace.scheduler.time.Schedule;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "next", description = "Prints a schedule's data intervals, in UTC. Each run is due at its end.")
final class NextCommand implements Subcommand {
    private static final Entity INTERVALS =
            Entity.of("intervals", Attribute.of("start", DataType.STRING), Attribute.of("end", DataType.STRING));

    @Parameters(paramLabel = "SCHEDULE", description = "Cron, a preset like @daily, a duration like PT30M, or @once.")
    String text = "";

    @Option(names = "--start", paramLabel = "TIME", description = "Default: the interval that is under way now.")
    @Nullable
    String start;

    @Option(names = "--end", paramLabel = "TIME", description = "No interval starts after it.")
    @Nullable
    String end;

    @Option(names = "--zone", paramLabel = "ZONE", description = "Of cron, and of times with no offset. Default: UTC.")
    String zone = "UTC";

    @Option(names = "--count", paramLabel = "N", description = "Print at most so many. Default: 10.")
    long count = 10;

    @Option(names = "--no-catchup", description = "Begin at the latest complete interval, as a DAG does by default.")
    boolean noCatchup;

    @Option(names = "--now", paramLabel = "TIME", description = "Stands for the clock's time.")
    @Nullable
    String now;

    @Mixin
    FormatOption format = new FormatOption();

    @Override
    public int run(Millrace millrace) throws IOException {
        if (count < 0) {
            throw new ModelException("--count can't be negative.");
        }
        Schedule schedule = schedule();
        Instant at = now == null ? Instant.now() : Times.instant("--now", now, schedule.zone());
        try (RowPrinter printer = format.printer(millrace)) {
            Optional<Interval> last = Optional.empty();
            for (long printed = 0; printed < count; printed++) {
                last = schedule.next(last, at, !noCatchup);
                if (last.isEmpty()) {
                    break;
                }
                printer.print(Row.of(
                        INTERVALS,
                        Origin.of(text),
                        last.get().start().toString(),
                        last.get().end().toString()));
            }
        }
        return Millrace.DONE;
    }

    private Schedule schedule() {
        ZoneId local = Times.zone(zone);
        Schedule schedule = Schedule.parse(text).in(local);
        if (start != null) {
            schedule = schedule.startingAt(Times.instant("--start", start, local));
        }
        return end == null ? schedule : schedule.endingAt(Times.instant("--end", end, local));
    }
}
