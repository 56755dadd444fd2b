package dev.millrace.architecture;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.data.Annotation;
import dev.millrace.data.DataType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Writes docs/model.schema.json: the fixed frame in this package's resources, filled with the declared annotations. */
final class ModelSchema {
    private static final ObjectMapper JSON = new ObjectMapper();

    private ModelSchema() {}

    static String text() throws IOException {
        ObjectNode schema = frame("model-frame.json");
        ObjectNode definitions = schema.withObject("/definitions");
        ArrayNode dataTypes = definitions.withArray("/attribute/properties/dataType/examples");
        Arrays.stream(DataType.values()).flatMap(type -> type.names().stream()).forEach(dataTypes::add);

        Map<String, List<Annotation<?>>> byType = new TreeMap<>();
        Declarations.uses()
                .forEach(use -> byType.computeIfAbsent(use.type(), key -> new ArrayList<>())
                        .addAll(use.annotations()));
        ArrayNode rules = definitions.withArray("/entity/allOf");
        rules.add(annotated("Common", Declarations.OF_ALL, definitions));
        rules.add(annotated(
                "Place",
                Declarations.ofSchemes().values().stream().flatMap(List::stream).toList(),
                definitions));
        Map<String, String> generalTypes = new TreeMap<>();
        Declarations.presets().forEach(preset -> {
            byType.computeIfAbsent(preset.name(), key -> new ArrayList<>()).addAll(preset.annotations());
            generalTypes.put(preset.name(), preset.over());
        });
        byType.forEach((type, annotations) -> {
            definitions.withArray("/entity/properties/$type/examples").add(type);
            ObjectNode rule = rules.addObject();
            ArrayNode served = rule.withArray("/if/properties/$type/enum").add(type);
            generalTypes.keySet().stream()
                    .filter(preset -> type.equals(generalTypes.get(preset)))
                    .forEach(served::add);
            rule.set("then", annotated(type, annotations, definitions));
        });
        return printed(schema);
    }

    static ObjectNode frame(String resource) throws IOException {
        try (InputStream frame = ModelSchema.class.getResourceAsStream(resource)) {
            return (ObjectNode) JSON.readTree(frame);
        }
    }

    static String printed(ObjectNode schema) throws IOException {
        DefaultPrettyPrinter layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return JSON.writer(layout).writeValueAsString(schema) + "\n";
    }

    /** The rule for an entity and its attributes, whose annotations are properties or stand under "annotations". */
    private static ObjectNode annotated(String owner, List<Annotation<?>> annotations, ObjectNode definitions) {
        ObjectNode entity = JSON.createObjectNode();
        for (Annotation.Level level : Annotation.Level.values()) {
            String name = owner + "." + level.name().toLowerCase(Locale.ROOT);
            ObjectNode properties = definitions.putObject(name).putObject("properties");
            annotations.stream()
                    .filter(annotation -> annotation.standsOn(level))
                    .forEach(annotation -> properties.putIfAbsent(annotation.name(), value(annotation)));
            ObjectNode target =
                    level == Annotation.Level.ENTITY ? entity : entity.withObject("/properties/attributes/items");
            target.putArray("allOf").addObject().put("$ref", "#/definitions/" + name);
            target.withObject("/properties/annotations").put("$ref", "#/definitions/" + name);
        }
        return entity;
    }

    static ObjectNode value(Annotation<?> annotation) {
        ObjectNode value = JSON.createObjectNode().put("description", annotation.help());
        annotation.plainDefault().ifPresent(plain -> value.set("default", JSON.valueToTree(plain)));
        if (!annotation.kind().choices().isEmpty()) {
            value.set("examples", JSON.valueToTree(annotation.kind().choices()));
        }
        value.putArray("allOf")
                .addObject()
                .put("$ref", "#/definitions/" + annotation.kind().shape().name().toLowerCase(Locale.ROOT));
        return value;
    }
}
