package dev.nomadacl.sandbox;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** The three loopback ports of one server. */
record Ports(int http, int rpc, int serf) {

    static final String HOST = "127.0.0.1";

    // Below the range that Linux and macOS hand to outgoing connections, so a stopped server's ports stay free.
    private static final int LOWEST = 20_000;
    private static final int HIGHEST = 32_000;

    static List<Ports> free(int servers) {
        int[] ports = ThreadLocalRandom.current()
                .ints(HIGHEST - LOWEST, LOWEST, HIGHEST)
                .distinct()
                .filter(Ports::isFree)
                .limit(3L * servers)
                .toArray();
        if (ports.length < 3 * servers) {
            throw new IllegalStateException("Nomad cannot start: " + HOST + " has too few free ports.");
        }
        return IntStream.range(0, servers)
                .mapToObj(i -> new Ports(ports[3 * i], ports[3 * i + 1], ports[3 * i + 2]))
                .toList();
    }

    private static boolean isFree(int port) {
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        try (var tcp = new ServerSocket();
                var udp = new DatagramSocket(null)) {
            tcp.bind(address);
            udp.bind(address);
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
