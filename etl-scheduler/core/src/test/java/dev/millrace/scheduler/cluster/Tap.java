package dev.millrace.scheduler.cluster;

import dev.millrace.extract.jdbc.testing.TestDatabase;
import dev.millrace.scheduler.store.RunLog;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Hears each statement that the real database has run, and may throw in place of its answer. */
interface Tap {
    void ran(String sql) throws SQLException;

    static RunLog on(TestDatabase database, Tap tap) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(database.url());
        return RunLog.on((DataSource) tapped(DataSource.class, source, "", tap));
    }

    private static Object tapped(Class<?> type, Object real, String sql, Tap tap) {
        return Proxy.newProxyInstance(Tap.class.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
            try {
                Object answer = method.invoke(real, arguments);
                if (method.getName().equals("execute")) {
                    tap.ran(sql);
                }
                return switch (method.getName()) {
                    case "getConnection" -> tapped(Connection.class, answer, "", tap);
                    case "prepareStatement" -> tapped(PreparedStatement.class, answer, (String) arguments[0], tap);
                    default -> answer;
                };
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
