package dev.millrace.run;

import dev.millrace.data.Texts;
import io.pebbletemplates.pebble.extension.AbstractExtension;
import io.pebbletemplates.pebble.extension.AbstractNodeVisitor;
import io.pebbletemplates.pebble.extension.NodeVisitor;
import io.pebbletemplates.pebble.extension.NodeVisitorFactory;
import io.pebbletemplates.pebble.node.PrintNode;
import io.pebbletemplates.pebble.node.expression.Expression;
import io.pebbletemplates.pebble.template.EvaluationContextImpl;
import io.pebbletemplates.pebble.template.PebbleTemplateImpl;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the template engine print a value as all else does. On its own, it drops a time's seconds when they are 0. */
final class PrintedValues extends AbstractExtension {
    @Override
    public List<NodeVisitorFactory> getNodeVisitors() {
        return List.of(template -> new AbstractNodeVisitor((PebbleTemplateImpl) template) {
            @Override
            public void visit(PrintNode node) {
                node.setExpression(new AsText(node.getExpression()));
            }
        });
    }

    private record AsText(Expression<?> printed) implements Expression<@Nullable String> {
        @Override
        public @Nullable String evaluate(PebbleTemplateImpl template, EvaluationContextImpl context) {
            Object value = printed.evaluate(template, context);
            return value == null ? null : Texts.of(value);
        }

        @Override
        public int getLineNumber() {
            return printed.getLineNumber();
        }

        @Override
        public void accept(NodeVisitor visitor) {
            visitor.visit(this);
        }
    }
}
