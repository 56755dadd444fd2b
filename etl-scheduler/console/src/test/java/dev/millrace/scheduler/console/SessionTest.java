package dev.millrace.scheduler.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.scheduler.ManualScheduler;
import dev.millrace.scheduler.Scheduler;
import dev.millrace.scheduler.console.access.Role;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SessionTest {
    private final ManualScheduler scheduler = Scheduler.inMemory().manual(Instant.parse("2026-03-01T12:00:00Z"));
    private final Site site = Site.of(scheduler);

    @AfterEach
    void stop() {
        site.close();
        scheduler.close();
    }

    @Test
    void signingInGivesANewCookieAndSigningOutEndsIt() {
        Visitor visitor = site.stranger();
        assertThat(visitor.get("/sign-in").body()).contains("name=\"password\"");
        String before = visitor.cookie();
        HttpResponse<String> answer = visitor.signIn(" Viewer", site.password(Role.VIEWER));
        String during = visitor.cookie();

        assertThat(answer.headers().firstValue("Set-Cookie").orElseThrow()).contains("HttpOnly", "SameSite=Lax");
        assertThat(site.stranger().get("/", "Cookie", before).headers().firstValue("Location"))
                .hasValue("/sign-in");
        assertThat(site.stranger().get("/", "Cookie", during).headers().firstValue("Location"))
                .hasValue("/dags");
        visitor.post("/sign-out", Map.of());
        assertThat(site.stranger().get("/", "Cookie", during).headers().firstValue("Location"))
                .hasValue("/sign-in");
        assertThat(site.audit())
                .map(event -> event.who() + " " + event.address() + " " + event.action())
                .containsExactly("viewer 127.0.0.1 sign-in", "viewer 127.0.0.1 sign-out");
    }
}
