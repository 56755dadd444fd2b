package dev.millrace.extract.mail;

import dev.millrace.data.MillraceException;
import dev.millrace.data.ModelException;
import dev.millrace.data.Names;
import dev.millrace.extract.net.Server;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.slf4j.LoggerFactory;

/** Hands one message to an SMTP server. */
final class Submission {
    private static final int SMTP_PORT = 25;
    private static final int SMTPS_PORT = 465;

    private final Server server;
    private final MailSession session;
    private boolean handedOver;

    Submission(Server server, MailSession session) {
        this.server = server;
        this.session = session;
    }

    void send(Draft draft, List<Enclosure> files) {
        String login = server.connection().login().orElse(null);
        if (login == null && session.usesToken()) {
            throw new ModelException("An accessToken needs a login in the connection to " + server + ".");
        }
        session.properties().put("mail.smtp.quitwait", "false");
        Session library = Session.getInstance(session.properties());
        SMTPTransport transport = new SMTPTransport(library, null) {
            @Override
            protected void finishData() throws IOException, MessagingException {
                handedOver = true;
                super.finishData();
            }
        };
        try {
            MimeMessage message = draft.compose(library, files);
            int port = server.connection().port().orElse(session.startsWithTls() ? SMTPS_PORT : SMTP_PORT);
            transport.connect(server.host(), port, login, login == null ? null : session.secret());
            transport.sendMessage(message, draft.recipients());
        } catch (AuthenticationFailedException e) {
            throw session.failure(what() + ": the login as " + Names.quote(String.valueOf(login)) + " failed", e);
        } catch (MessagingException e) {
            throw failure(e);
        } finally {
            leave(transport);
        }
    }

    private MillraceException failure(MessagingException e) {
        Map<String, String> refused = new LinkedHashMap<>();
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            if (cause instanceof SMTPAddressFailedException one) {
                refused.put(
                        one.getAddress().getAddress(),
                        String.valueOf(one.getMessage()).strip());
            }
        }
        if (!refused.isEmpty()) {
            return new RecipientsRefusedException(what(), refused);
        }
        boolean answered = e instanceof SMTPSendFailedException answer && answer.getReturnCode() > 0;
        if (handedOver && !answered) {
            return new Unconfirmed("The mail was given to " + server + ", which did not confirm it: "
                    + session.reason(e) + " It may be delivered all the same, so sending it again may double it.");
        }
        return session.failure(what(), e);
    }

    private String what() {
        return "Cannot send mail through " + server;
    }

    /** By now the outcome is settled, and a failure to say goodbye must not change it. */
    private void leave(SMTPTransport transport) {
        try {
            transport.close();
        } catch (MessagingException e) {
            LoggerFactory.getLogger(Submission.class).debug("Could not leave {}: {}", server, session.reason(e));
        }
    }
}
