package dev.millrace.scheduler.store;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;

/** Unpooled connections to a real database, which a test can take away, or whose next commit it can put in doubt. */
final class Unsteady {
    final AtomicBoolean away = new AtomicBoolean();
    final AtomicBoolean losesAnswerToCommit = new AtomicBoolean();

    private final Callable<Connection> connections;

    private interface Answer {
        Object to(Method method, Object[] arguments) throws Exception;
    }

    Unsteady(Callable<Connection> connections) {
        this.connections = connections;
    }

    DataSource dataSource() {
        return proxy(DataSource.class, (method, arguments) -> {
            if (away.get()) {
                throw new SQLException("away", "08001");
            }
            return watched(connections.call());
        });
    }

    private Connection watched(Connection connection) {
        return proxy(Connection.class, (method, arguments) -> {
            Object answer = method.invoke(connection, arguments);
            return answer instanceof PreparedStatement statement
                            && arguments[0].toString().endsWith("commit")
                    ? doubtful(statement)
                    : answer;
        });
    }

    private PreparedStatement doubtful(PreparedStatement commit) {
        return proxy(PreparedStatement.class, (method, arguments) -> {
            Object answer = method.invoke(commit, arguments);
            if (method.getName().equals("execute") && losesAnswerToCommit.getAndSet(false)) {
                throw new SQLException("cut", "08006");
            }
            return answer;
        });
    }

    private static <T> T proxy(Class<T> type, Answer answer) {
        return type.cast(Proxy.newProxyInstance(
                Unsteady.class.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    try {
                        return answer.to(method, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
