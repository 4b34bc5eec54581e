package dev.nomadacl.scripts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A loopback server laid out like HashiCorp's releases. Its binaries are scripts that print a version. */
final class ReleaseServer implements AutoCloseable {

    final Map<String, byte[]> files = new ConcurrentHashMap<>();
    final List<String> requests = new CopyOnWriteArrayList<>();

    /** Every reply waits for this. */
    volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

    private final HttpServer server;

    ReleaseServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::serve);
        server.setExecutor(task -> new Thread(task).start());
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void publish(String version, String platform, byte[] zip) throws NoSuchAlgorithmException {
        String name = "nomad_" + version + "_" + platform + ".zip";
        String sum =
                HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(zip));
        String sums = "0".repeat(64) + "  nomad_" + version + "_windows_amd64.zip\n" + sum + "  " + name + "\n";
        files.put("/nomad/" + version + "/" + name, zip);
        files.put("/nomad/" + version + "/nomad_" + version + "_SHA256SUMS", sums.getBytes(UTF_8));
    }

    static byte[] zipOf(String commands) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("LICENSE.txt"));
            zip.putNextEntry(new ZipEntry("nomad"));
            zip.write(("#!/bin/sh\n" + commands + "\n").getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            requests.add(path);
            gate.join();
            exchange.sendResponseHeaders(files.containsKey(path) ? 200 : 404, 0);
            exchange.getResponseBody().write(files.getOrDefault(path, new byte[0]));
        }
    }

    @Override
    public void close() {
        gate.complete(null);
        server.stop(0);
    }
}
