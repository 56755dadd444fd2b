package dev.millrace.cli;

import static dev.millrace.extract.jdbc.testing.TestDatabase.Kind.POSTGRES;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.ConcurrentLoginPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestConnectionTest {
    private static final String PASSWORD = "the-right-one";

    @OnDatabase(POSTGRES)
    void aDatabaseIsLoggedInTo(TestDatabase database) {
        assertThat(test(database.url()).out()).startsWith("Connected to jdbc:postgresql://");
        assertRefused(test(database.url().replaceFirst("(:\\d+/)", "$1absent") + "&password=hunter2"));
    }

    @Test
    void anFtpServerIsLoggedInTo(@TempDir Path home) throws FtpException {
        ListenerFactory listener = new ListenerFactory();
        listener.setServerAddress("127.0.0.1");
        listener.setPort(0);
        FtpServerFactory factory = new FtpServerFactory();
        factory.addListener("default", listener.createListener());
        BaseUser user = new BaseUser();
        user.setName("ann");
        user.setPassword(PASSWORD);
        user.setHomeDirectory(home.toString());
        user.setAuthorities(List.of(new ConcurrentLoginPermission(0, 0)));
        factory.getUserManager().save(user);
        FtpServer server = factory.createServer();
        server.start();
        try {
            assertOnlyTheRightPasswordPasses(
                    "ftp", factory.getListener("default").getPort());
        } finally {
            server.stop();
        }
    }

    @Test
    void aMailboxIsLoggedInTo() {
        ServerSetup setup = new ServerSetup(0, "127.0.0.1", "imap");
        setup.setServerStartupTimeout(60_000);
        GreenMail server = new GreenMail(setup);
        server.start();
        try {
            server.setUser("ann@example.com", "ann", PASSWORD);
            assertOnlyTheRightPasswordPasses("imap", server.getImap().getPort());
        } finally {
            server.stop();
        }
    }

    @Test
    void aTypeThatCannotBeTestedDoesNotPass() {
        Call call = test("https://api.invalid");

        assertThat(call.status()).isEqualTo(2);
        assertThat(call.err()).contains("cannot be tested");
    }

    private static void assertOnlyTheRightPasswordPasses(String type, int port) {
        assertThat(test(type + "://ann:" + PASSWORD + "@127.0.0.1:" + port).lines())
                .containsExactly("Connected to " + type + "://127.0.0.1:" + port + ".");
        assertRefused(test(type + "://ann:hunter2@127.0.0.1:" + port));
    }

    private static void assertRefused(Call call) {
        assertThat(call.status()).as(call.err()).isOne();
        assertThat(call.err()).doesNotContain("hunter2", "Unexpected");
    }

    private static Call test(String url) {
        return Call.of("connections", "test", "it", "--connection", "it=" + url);
    }

    @Test
    void aMissingSqliteFileFailsAndIsNotCreated(@TempDir Path place) {
        Path file = place.resolve("typo.db");

        Call call = Call.of("connections", "test", "dwh", "--connection", "dwh=jdbc:sqlite:" + file);

        assertThat(call.status()).isEqualTo(1);
        assertThat(call.err()).contains("There is no database at " + file);
        assertThat(file).doesNotExist();
    }
}
