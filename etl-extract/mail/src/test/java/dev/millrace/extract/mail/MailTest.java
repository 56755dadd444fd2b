package dev.millrace.extract.mail;

import static dev.millrace.extract.mail.MessagesTest.CONTEXT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.millrace.data.Entity;
import dev.millrace.data.ModelException;
import dev.millrace.extract.Folder;
import dev.millrace.extract.mail.SmtpFront.Mode;
import dev.millrace.extract.testing.FaultyRelay;
import dev.millrace.extract.testing.TestCertificate;
import dev.millrace.quality.testkit.TestAttempt;
import dev.millrace.run.Connection;
import dev.millrace.run.Context;
import dev.millrace.task.Outcome;
import dev.millrace.task.Task;
import dev.millrace.task.TaskType;
import jakarta.mail.Multipart;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailTest {
    private static final String PASSWORD = "s3cret-word";
    private static final TestCertificate OURS = TestCertificate.forLoopback();

    private final GreenMail server = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp"));

    @BeforeEach
    void start() {
        server.start();
        server.setUser("etl@example.com", "etl@example.com", PASSWORD);
    }

    @AfterEach
    void stop() {
        server.stop();
    }

    private int port() {
        return server.getSmtp().getPort();
    }

    private static Mail through(String scheme, String password, int port) {
        return Mail.at(scheme + "://etl%40example.com:" + password + "@127.0.0.1:" + port)
                .to("a@example.com");
    }

    private Mail mail() {
        return through("smtp", PASSWORD, port());
    }

    private MimeMessage received() {
        assertThat(server.getReceivedMessages()).hasSize(1);
        return server.getReceivedMessages()[0];
    }

    @Test
    void everyRecipientGetsOneCopyAndBlindOnesAreInNoHeader() throws Exception {
        mail().from("Отчёты <etl@example.com>")
                .to("\"Müller, Jörg\" <a@example.com>, b@müller.example")
                .cc("a@example.com")
                .bcc("blind@example.com")
                .replyTo("desk@example.com")
                .subject("Größe {{ month }}")
                .text("Чай\n.\n{{ month }}")
                .send(CONTEXT.withVariable("month", "май")
                        .withClock(Clock.fixed(Instant.parse("2026-05-04T10:00:00Z"), ZoneOffset.UTC)));

        assertThat(server.getReceivedMessages()).hasSize(3);
        assertThat(server.getUserManager().getUserByEmail("blind@example.com")).isNotNull();
        MimeMessage message = server.getReceivedMessages()[0];
        assertThat(message.getHeader("Bcc")).isNull();
        assertThat(((InternetAddress) message.getFrom()[0]).getPersonal()).isEqualTo("Отчёты");
        assertThat(((InternetAddress) message.getAllRecipients()[0]).getPersonal())
                .isEqualTo("Müller, Jörg");
        assertThat(message.getAllRecipients()[1]).hasToString("b@xn--mller-kva.example");
        assertThat(message.getHeader("Reply-To")).containsExactly("desk@example.com");
        assertThat(message.getHeader("Date")).containsExactly("Mon, 4 May 2026 10:00:00 +0000");
        assertThat(message.getSubject()).isEqualTo("Größe май");
        assertThat(message.getContent()).asString().startsWith("Чай\r\n.\r\nмай");
    }

    @Test
    void valuesAreEscapedInHtmlAndNotInText() throws Exception {
        mail().text("{{ v }}")
                .html("<style>@media print{#a{top:0}}</style><p>{{ v }}</p>")
                .send(CONTEXT.withVariable("v", "<b>R&D</b>"));

        Multipart both = (Multipart) received().getContent();
        assertThat(both.getContentType()).startsWith("multipart/alternative");
        assertThat(both.getBodyPart(0).getContent()).isEqualTo("<b>R&D</b>");
        assertThat(both.getBodyPart(1).getContent())
                .isEqualTo("<style>@media print{#a{top:0}}</style><p>&lt;b&gt;R&amp;D&lt;/b&gt;</p>");
    }

    @Test
    void loopsAndFiltersEscapeTooUnlessAValueIsCalledRaw() throws Exception {
        mail().html("{% for v in all %}<li>{{ v | upper }}{% endfor %}{{ all }}{{ all[0] | raw }}")
                .send(CONTEXT.withVariable("all", List.of("<i>")));

        assertThat(received().getContent()).asString().startsWith("<li>&lt;I&gt;[&lt;i&gt;]<i>");
    }

    @Test
    void attachmentsKeepTheirNamesAndBytes(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("may.csv"), "1\n2\r");
        Path literal = Files.writeString(folder.resolve("[x].txt"), "x");
        Files.writeString(folder.resolve("r.zip"), "z");

        mail().relativeTo(folder)
                .attach("{{ month }}.*")
                .attach(literal)
                .attach(Folder.at(folder).matching("*.zip"))
                .attach("Отчёт \"1\"\r\nX: y.csv", "é".getBytes(UTF_8))
                .send(CONTEXT.withVariable("month", "may"));

        Multipart parts = (Multipart) received().getContent();
        List<String> files = new ArrayList<>();
        for (int i = 1; i < parts.getCount(); i++) {
            var part = parts.getBodyPart(i);
            files.add(
                    part.getFileName() + "=" + new String(part.getInputStream().readAllBytes(), UTF_8));
        }
        assertThat(files).containsExactly("may.csv=1\n2\r", "[x].txt=x", "r.zip=z", "Отчёт \"1\"__X: y.csv=é");
    }

    @Test
    void aMissingAttachmentSendsNothingUnlessThatIsExpected(@TempDir Path folder) {
        Mail mail = mail().attach(folder.resolve("none.csv"));

        assertThatThrownBy(() -> mail.send(CONTEXT)).hasMessageContainingAll("No file to attach", "none.csv");
        mail.ignoreAbsentFiles().send(CONTEXT);
        assertThat(server.getReceivedMessages()).hasSize(1);
    }

    @Test
    void aValueAddsNoHeaderAndNoRecipient() throws Exception {
        Context context = CONTEXT.withVariable("lines", "x\r\nBcc: other@example.com")
                .withVariable("name", "other@example.com, <more@example.com>");

        for (String to : List.of("{{ lines }}", "{{ lines }} <a@example.com>", "{{ name }}@example.com", "nobody")) {
            assertThatThrownBy(() -> mail().to(to).send(context))
                    .isInstanceOf(ModelException.class)
                    .hasMessageContaining("is not an address");
        }
        mail().subject("{{ lines }}").to("{{ name }} <a@example.com>").send(context);

        assertThat(received().getSubject()).isEqualTo("x Bcc: other@example.com");
        assertThat(received().getAllRecipients()).hasSize(1);
    }

    @Test
    void annotationsAndAConnectionGiveTheSameMail() throws Exception {
        Connection office = Connection.to("smtp", "127.0.0.1").withPort(port()).withExtra("from", "o@example.com");

        Mail.of(Map.of("connection", "office", "to", "{{ who }}", "subject", "Hi"))
                .send(CONTEXT.withConnection("office", office).withVariable("who", "a@example.com, b@example.com"));

        assertThat(server.getReceivedMessages()).hasSize(2);
        assertThat(server.getReceivedMessages()[0].getHeader("From")).containsExactly("o@example.com");
        assertThatThrownBy(() -> Mail.of(Map.of("subjet", "Hi"))).hasMessageContaining("Did you mean \"subject\"?");
        assertThatThrownBy(() -> mail().to().send(CONTEXT)).hasMessageContaining("needs a recipient");
    }

    @Test
    void aWrongPasswordOrTokenIsNotShown() {
        for (Mail mail : List.of(through("smtp", "wr0ng", port()), mail().accessToken(() -> "wr0ng"))) {
            assertThatThrownBy(() -> mail.send(CONTEXT))
                    .hasMessageContaining("the login as \"etl@example.com\" failed")
                    .hasMessageNotContaining("wr0ng")
                    .hasNoCause();
            assertThat(mail.toString()).doesNotContain("wr0ng", PASSWORD);
        }
        assertThat(server.getReceivedMessages()).isEmpty();
    }

    @Test
    void aTokenLogsInInPlaceOfThePassword() {
        through("smtp", "unused", port()).accessToken(() -> PASSWORD).send(CONTEXT);

        assertThat(server.getReceivedMessages()).hasSize(1);
    }

    @Test
    void aCertificateMustBeTrustedAndForThisHost() throws IOException {
        TestCertificate other = TestCertificate.forAnotherHost();
        for (Mode mode : List.of(Mode.TLS, Mode.STARTTLS)) {
            String scheme = mode == Mode.TLS ? "smtps" : "smtp";
            try (var right = new SmtpFront(port(), mode, OURS);
                    var wrong = new SmtpFront(port(), mode, other)) {
                Mail mail = through(scheme, PASSWORD, right.port()).requireTls();
                Mail elsewhere = through(scheme, PASSWORD, wrong.port());

                assertThatThrownBy(() -> mail.send(CONTEXT)).hasMessageContaining("certificate is not trusted");
                assertThatThrownBy(() -> elsewhere.trustStore(other.pem()).send(CONTEXT))
                        .hasMessageContaining("certificate is not trusted");
                mail.trustStore(OURS.pem()).send(CONTEXT);
                elsewhere.trustAnyCertificate().send(CONTEXT);
            }
        }
        assertThatThrownBy(() -> mail().requireTls().send(CONTEXT)).hasMessageContaining("STARTTLS");
        assertThat(server.getReceivedMessages()).hasSize(4);
    }

    @Test
    void refusedRecipientsAreNamedAndNobodyGetsTheMessage() throws IOException {
        try (var front = new SmtpFront(port(), Mode.REFUSES_CONTENT, OURS)) {
            Mail mail = through("smtp", PASSWORD, front.port());

            assertThatThrownBy(() ->
                            mail.cc("gone@example.com").bcc("full@example.com").send(CONTEXT))
                    .hasMessageContaining("refused gone@example.com (550 No such user), full@example.com")
                    .isInstanceOfSatisfying(
                            RecipientsRefusedException.class,
                            e -> assertThat(e.refused())
                                    .containsExactly(
                                            entry("gone@example.com", "550 No such user"),
                                            entry("full@example.com", "452 Mailbox full")));
            assertThatThrownBy(() -> mail.send(CONTEXT)).hasMessageEndingWith("552 Too large.");
        }
    }

    @Test
    void asACallbackItTellsTheEventAndTheReason() throws Exception {
        Map<String, Object> settings =
                Map.of("connection", "office", "to", "a@example.com", "subject", "{{ event }}: {{ reason }}");
        Task task = CONTEXT.handler(TaskType.class, "mail")
                .factory()
                .apply(Entity.of("tell").withAnnotations(settings));
        Context office =
                CONTEXT.withConnection("office", "smtp://etl%40example.com:" + PASSWORD + "@127.0.0.1:" + port());

        assertThat(task.execute(new TestAttempt(office))).isInstanceOf(Outcome.Failed.class);
        assertThat(task.execute(
                        new TestAttempt(office.withVariable("event", "failure").withVariable("reason", "no\nfile"))))
                .isEqualTo(Outcome.done());
        assertThat(received().getSubject()).isEqualTo("failure: no file");
    }

    @Test
    void aTaskWhoseMessageMayHaveGoneOutIsNotRetried() throws IOException {
        try (var front = new SmtpFront(port(), Mode.DROPS_CONFIRMATION, OURS)) {
            assertThat(through("smtp", PASSWORD, front.port()).execute(new TestAttempt(CONTEXT)))
                    .isInstanceOf(Outcome.Failed.class);
        }
        assertThat(server.getReceivedMessages()).hasSize(1);
    }

    @Test
    void aLostConfirmationIsNotCalledAFailureToSend() throws IOException {
        try (var front = new SmtpFront(port(), Mode.DROPS_CONFIRMATION, OURS)) {
            assertThatThrownBy(() -> through("smtp", PASSWORD, front.port()).send(CONTEXT))
                    .hasMessageContaining("It may be delivered all the same");
        }
        assertThat(server.getReceivedMessages()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"smtp, 0", "smtp, 20000", "smtps, 0", "smtps, 20000"})
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aServerThatStallsAtTheGreetingOrWithinTheMessageTimesOut(String scheme, int bytes) throws IOException {
        try (var front = new SmtpFront(port(), scheme.equals("smtps") ? Mode.TLS : Mode.REFUSES_CONTENT, OURS);
                FaultyRelay relay = FaultyRelay.to(front.port())) {
            relay.stallAfter(bytes);
            Mail mail = through(scheme, PASSWORD, relay.port())
                    .trustStore(OURS.pem())
                    .attach("large", new byte[16 << 20])
                    .networkTimeout(Duration.ofMillis(500));

            assertThatThrownBy(() -> mail.send(CONTEXT))
                    .hasMessageContainingAll("Cannot send mail", "networkTimeout of PT0.5S");
        }
    }

    @Test
    void aSecretInATemplateIsHiddenInTheFailure() {
        Context context = CONTEXT.withEnvironment(Map.of("MILLRACE_VAR_TOKEN", "k3y-of-ours"));

        assertThatThrownBy(() ->
                        mail().text("x").attach("absent/{{ token }}/a.csv").send(context))
                .hasMessageContaining("absent/***/a.csv");
    }
}
