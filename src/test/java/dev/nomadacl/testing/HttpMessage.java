package dev.nomadacl.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A whole HTTP/1.1 request or reply: its first line and headers, and its body without chunk framing. */
final class HttpMessage {

    private final List<String> head;
    private final byte[] body;

    HttpMessage(List<String> head, byte[] body) {
        this.head = head;
        this.body = body;
    }

    /** Only the event stream has a body that lasts until the connection ends, and that is never read whole. */
    static HttpMessage read(InputStream in) throws IOException {
        var message = new HttpMessage(linesUntilBlank(in), new byte[0]);
        int length = message.header("Content-Length").map(Integer::parseInt).orElse(0);
        return message.withBody(message.header("Transfer-Encoding").isPresent() ? chunks(in) : bytes(in, length));
    }

    void write(OutputStream out) throws IOException {
        List<String> lines = without("Transfer-Encoding").with("Content-Length", Integer.toString(body.length)).head;
        var whole = new ByteArrayOutputStream();
        whole.writeBytes((String.join("\r\n", lines) + "\r\n\r\n").getBytes(ISO_8859_1));
        whole.writeBytes(body);
        whole.writeTo(out);
    }

    String firstLine() {
        return head.get(0);
    }

    byte[] body() {
        return body;
    }

    boolean endsConnection() {
        return header("Connection").filter("close"::equalsIgnoreCase).isPresent();
    }

    HttpMessage withBody(byte[] otherBody) {
        return new HttpMessage(head, otherBody);
    }

    HttpMessage with(String name, String value) {
        var lines = new ArrayList<>(without(name).head);
        lines.add(name + ": " + value);
        return new HttpMessage(lines, body);
    }

    private HttpMessage without(String name) {
        return new HttpMessage(
                head.stream().filter(line -> !isHeader(line, name)).toList(), body);
    }

    private Optional<String> header(String name) {
        return head.stream()
                .filter(line -> isHeader(line, name))
                .map(line -> line.substring(name.length() + 1).strip())
                .findFirst();
    }

    private static boolean isHeader(String line, String name) {
        return line.regionMatches(true, 0, name, 0, name.length()) && line.startsWith(":", name.length());
    }

    private static byte[] chunks(InputStream in) throws IOException {
        var body = new ByteArrayOutputStream();
        for (int size = Integer.parseInt(line(in), 16); size > 0; size = Integer.parseInt(line(in), 16)) {
            body.writeBytes(bytes(in, size));
            line(in);
        }
        linesUntilBlank(in);
        return body.toByteArray();
    }

    private static byte[] bytes(InputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return bytes;
    }

    private static List<String> linesUntilBlank(InputStream in) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            lines.add(line);
        }
        return lines;
    }

    private static String line(InputStream in) throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
