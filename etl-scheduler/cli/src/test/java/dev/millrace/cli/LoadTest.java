package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.jdbc.testing.OnDatabase;
import dev.millrace.extract.jdbc.testing.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadTest {
    private Workplace place;
    private Path stock;

    @BeforeEach
    void writeFile(@TempDir Path folder) throws IOException {
        place = new Workplace(folder);
        stock = place.file("stock.csv", "sku,qty\nT,2\nS,1\n");
    }

    @Test
    void withNoKeyItAppendsToTheNamedTable() throws SQLException {
        for (int i = 0; i < 2; i++) {
            assertThat(Call.of("load", stock, "--into", place.database(), "--table", "goods")
                            .lines())
                    .hasSize(1);
        }
        assertThat(Workplace.query(place.database(), "select sum(qty) from goods"))
                .containsExactly("6");
    }

    @Test
    void parallelIsRefusedWithItsReasonWhereItCannotBeKept() throws IOException {
        Path producer = place.file("in.json", """
                {"entities": [{"$type": "CSVFileEntity", "name": "stock", "location": "stock.csv", "skipLoaded": true,
                  "rules": [{"rule": "notNull", "attribute": "sku"}]}]}""");
        Path consumer = place.file("out.json", """
                {"entities": [{"$type": "LocalEntity", "name": "stock", "precreateEntity": true}]}""");

        Call load = Call.of("load", stock, "--into", place.database(), "--parallel", "2", "--set", "skipLoaded=true");
        Call run = Call.of(
                "run",
                "--producer",
                producer,
                "--consumer",
                consumer,
                "--connection",
                "dwh=" + place.database(),
                "--parallel",
                "3");

        assertThat(load.err()).contains("cannot load 2 parts in parallel: SQLite allows one writer");
        assertThat(run.err()).contains("cannot load 3 parts in parallel", "quality rules");
    }

    @Test
    void onlyATerminalSeesProgressAndItIsWipedAway() {
        assertThat(Call.of("load", stock, "--into", place.database()).err()).isEmpty();
        assertThat(Call.in(Map.of(), Set.of(Shell.Channel.ERR), "load", stock, "--into", place.database())
                        .err())
                .contains("stock.csv: 2 rows")
                .endsWith(" \r");
    }

    @Test
    void aReportThatCannotBeWrittenStopsItBeforeItLoads() {
        Call call = Call.of("load", stock, "--into", place.database(), "--report", place.folder());

        assertThat(call.status()).isEqualTo(2);
        assertThat(place.folder().resolve("dwh.db")).doesNotExist();
    }

    @Test
    void anUnreachableDatabaseIsNamedWithoutItsPassword() throws IOException {
        int port;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        String url = "jdbc:postgresql://127.0.0.1:" + port + "/dwh";

        Call call = Call.of(
                "load", stock, "--into", url + "?password=hunter2", "--verbose", "--report", place.reportFile());

        assertThat(call.status()).isOne();
        assertThat(call.err() + place.report()).contains(url).doesNotContain("hunter2");
    }

    @OnDatabase({TestDatabase.Kind.POSTGRES, TestDatabase.Kind.SQLITE})
    void aKeyUpsertsIntoATableNamedAfterTheFile(TestDatabase database) throws IOException {
        String url = database.url();
        assertThat(Call.of("load", stock, "--into", url, "--key", "sku").lines())
                .hasSize(1);
        place.file("stock.csv", "sku,qty\nT,3\nR,5\nS,1\n");

        assertThat(Call.of("load", stock, "--into", url, "--key", "sku").lines())
                .singleElement()
                .asString()
                .endsWith("3 read, 1 inserted, 1 updated, 1 unchanged");
        assertThat(database.rows("select sku || qty from stock order by sku")).containsExactly("R5", "S1", "T3");
    }
}
