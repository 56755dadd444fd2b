package dev.millrace.quality.rules.internal.judge;

import dev.millrace.data.Entity;
import dev.millrace.data.Origin;
import dev.millrace.data.Row;
import dev.millrace.data.Texts;
import dev.millrace.quality.rules.condition.Condition;
import dev.millrace.spi.EmptyTable;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds up what each document held, rejected rows too, for each total that its rows carry. */
final class ControlTotalProbe implements Probe {
    private record Group(String document, @Nullable BigDecimal total) {}

    private final Condition.ControlTotal condition;
    private final List<String> names;
    private final int summed;
    private final int stated;
    private Map<Group, BigDecimal> sums = new LinkedHashMap<>();
    private Map<Group, BigDecimal> marked = Map.of();

    ControlTotalProbe(Condition.ControlTotal condition, Entity entity) {
        this.condition = condition;
        names = entity.names();
        summed = Operands.position(entity, condition.attribute(), Operands.NUMBERS, "a number");
        stated = Operands.position(entity, condition.totalAttribute(), Operands.NUMBERS, "a number");
    }

    /** If a step has renamed the total, it is one of the stated figures whose names the rows no longer have. */
    @Override
    public Optional<Fault> test(EmptyTable table) {
        String total = names.get(stated);
        if (table.stated().containsKey(total)) {
            return compare(total, table.stated().get(total));
        }
        return table.stated().entrySet().stream()
                .filter(each -> !names.contains(each.getKey()) && isFigure(each.getValue()))
                .flatMap(each -> compare(each.getKey(), each.getValue()).stream())
                .findFirst();
    }

    private static boolean isFigure(@Nullable Object value) {
        return value instanceof Number
                || (value instanceof String text
                        && text.matches("\\P{L}++")
                        && text.chars().anyMatch(Character::isDigit));
    }

    private Optional<Fault> compare(String name, @Nullable Object total) {
        String text = total == null ? "" : Texts.of(total);
        // Text is for a later cast to read, but zero is zero in any culture.
        boolean agrees = (total instanceof Number && !text.matches("NaN|-?Infinity"))
                ? new BigDecimal(text).abs().compareTo(condition.margin()) <= 0
                : isFigure(total)
                        && text.chars().filter(Character::isDigit).allMatch(digit -> Character.digit(digit, 10) == 0);
        return agrees
                ? Optional.empty()
                : Optional.of(new Fault(
                        condition.attribute(),
                        "0",
                        "there are no rows, but " + name + (total == null ? " has no value" : " is " + text)));
    }

    @Override
    public void keep(Row row) {
        BigDecimal total =
                row.get(stated) == null ? null : Operands.decimal(row, stated).stripTrailingZeros();
        sums.merge(new Group(row.origin().document(), total), Operands.decimal(row, summed), BigDecimal::add);
    }

    @Override
    public void drop(Row row) {
        keep(row);
    }

    @Override
    public BigDecimal finish(Findings findings) {
        Map<Group, BigDecimal> all = sums;
        sums = new LinkedHashMap<>();
        marked = Map.of();
        all.forEach((group, sum) -> Figures.controlTotal(condition, sum, group.total())
                .fault()
                .ifPresent(fault -> findings.add(fault, null, Origin.of(group.document()))));
        return all.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    @Override
    public void mark() {
        marked = new LinkedHashMap<>(sums);
    }

    @Override
    public void rollback() {
        sums = new LinkedHashMap<>(marked);
    }
}
