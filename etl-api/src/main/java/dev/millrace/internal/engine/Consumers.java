package dev.millrace.internal.engine;

import dev.millrace.data.Attribute;
import dev.millrace.data.Entity;
import dev.millrace.spi.BoundConsumer;
import dev.millrace.spi.Consumer;
import dev.millrace.spi.Run;
import dev.millrace.spi.Scope;
import dev.millrace.spi.Step;
import dev.millrace.spi.Wanted;
import dev.millrace.spi.Writing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** A flow's consumers in one run: the plain ones, those behind routes, and the one that keeps bad rows. */
final class Consumers implements Destination {
    private final Roles roles;
    private final Family family;
    private final List<BoundConsumer> plain;
    private final Optional<BoundConsumer> rejectsConsumer;
    private final List<BoundRoute<?>> routes = new ArrayList<>();
    private final List<BoundConsumer> all = new ArrayList<>();
    private final List<Target> targets = new ArrayList<>();
    private Optional<Target> rejects = Optional.empty();

    Consumers(Flow flow, Entity declared, Run run, Resources resources) {
        roles = new Roles(run);
        family = new Family(
                flow.consumers().stream()
                        .filter(consumer -> !(consumer instanceof Routing))
                        .toList(),
                declared);
        plain = family.consumers().stream()
                .map(consumer -> resources.add(consumer.bind(run)))
                .toList();
        rejectsConsumer = flow.badRows().keeper().map(consumer -> resources.add(consumer.bind(run)));
        rejectsConsumer.ifPresent(BoundConsumer::expectBadRows);
        // The order in which consumers were given is kept, since the first one's database has the ledger.
        Iterator<BoundConsumer> unplaced = plain.iterator();
        for (Consumer consumer : flow.consumers()) {
            if (consumer instanceof Routing<?> routing) {
                BoundRoute<?> route = new BoundRoute<>(routing, declared, roles, run, resources);
                routes.add(route);
                route.consumers().forEach(all::add);
            } else {
                unplaced.forEachRemaining(all::add);
            }
        }
    }

    /** The same consumers, which have no route, with pairings of their own for another thread. */
    Consumers(Consumers original) {
        roles = original.roles.twin();
        family = original.family;
        plain = original.plain;
        rejectsConsumer = original.rejectsConsumer;
        all.addAll(plain);
    }

    @Override
    public Consumers end() {
        return this;
    }

    @Override
    public Stream<Step> steps() {
        return Stream.empty();
    }

    @Override
    public Wanted wanted() {
        Map<String, Attribute> hints = new LinkedHashMap<>();
        for (int i = 0; i < plain.size(); i++) {
            for (Attribute attribute : plain.get(i).wants()) {
                if (family.concerns(i, attribute)) {
                    hints.putIfAbsent(attribute.name(), attribute);
                }
            }
        }
        routes.forEach(route -> route.wants().forEach(attribute -> hints.putIfAbsent(attribute.name(), attribute)));
        return new Wanted(List.of(), List.copyOf(hints.values()));
    }

    @Override
    public boolean spansRun() {
        return all.stream().anyMatch(consumer -> consumer.scope() == Scope.RUN)
                || writing().replaces();
    }

    @Override
    public String nameOf(BoundFlow flow) {
        return flow.producer().declared().name();
    }

    @Override
    public Optional<Consumers> own() {
        return Optional.of(this);
    }

    /** Pairs the rows that leave the last step with each consumer. */
    void bind(Entity rows) {
        targets.addAll(family.targets(plain, rows, roles));
        routes.forEach(route -> route.bind(rows));
        rejects = rejectsConsumer.map(consumer -> Target.of(consumer, RejectRows.ENTITY, RejectRows.ENTITY, roles));
    }

    /** Puts a counter in the place of each consumer that a dry run must not touch. */
    void rehearse() {
        targets.replaceAll(Target::rehearsed);
        routes.forEach(BoundRoute::rehearse);
        rejects = rejects.map(Target::rehearsed);
    }

    /** Prepares each target, given the way to do it. */
    void prepare(BiConsumer<BoundConsumer, Entity> how) {
        Stream<Target> branches =
                routes.stream().flatMap(route -> route.exits().stream()).map(BoundRoute.Exit::target);
        Stream.concat(Stream.concat(targets.stream(), branches), rejects.stream())
                .forEach(
                        target -> how.accept(target.consumer(), target.pairing().output()));
    }

    /** Whether there may be consumers of which nothing is known yet. */
    boolean areMadeOnDemand() {
        return routes.stream().anyMatch(BoundRoute::makesConsumers);
    }

    /** The most demanding of their ways. */
    Writing writing() {
        return all.stream()
                .map(BoundConsumer::writing)
                .max(Comparator.naturalOrder())
                .orElse(Writing.APPEND);
    }

    List<BoundConsumer> all() {
        return all;
    }

    List<BoundConsumer> plain() {
        return plain;
    }

    List<BoundRoute<?>> routes() {
        return routes;
    }

    Roles roles() {
        return roles;
    }

    List<Target> targets() {
        return targets;
    }

    Optional<BoundConsumer> rejectsConsumer() {
        return rejectsConsumer;
    }

    Optional<Target> rejects() {
        return rejects;
    }
}
