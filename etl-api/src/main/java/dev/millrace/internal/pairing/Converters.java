package dev.millrace.internal.pairing;

import dev.millrace.data.Attribute;
import dev.millrace.data.Entity;
import dev.millrace.value.Converter;
import dev.millrace.value.Spelling;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An attribute's converter for each document. How one file writes its numbers says nothing of the next, and a file must
 * read the same whichever others load with it.
 */
final class Converters {
    private final Attribute attribute;
    private final Entity entity;
    private final Converter first;
    private final boolean learns;
    private final Map<String, Converter> byDocument = new LinkedHashMap<>();

    Converters(Attribute attribute, Entity entity, boolean mayGetText) {
        this.attribute = attribute;
        this.entity = entity;
        this.first = Converter.of(attribute, entity, Spelling.TYPED);
        this.learns = mayGetText && first.wantsEvidence();
    }

    Converter of(String document) {
        return learns
                ? byDocument.computeIfAbsent(document, unused -> Converter.of(attribute, entity, Spelling.TYPED))
                : first;
    }

    Stream<String> warnings() {
        return Stream.concat(Stream.of(first), byDocument.values().stream())
                .flatMap(converter -> converter.warning().stream());
    }
}
