package dev.nomadacl.operations;

import dev.nomadacl.text.Words;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Pattern;

/** The proxies whose word on a request's origin counts. No name is ever looked up. */
final class TrustedProxies {
    private static final Pattern WITH_PORT = Pattern.compile("^(?:\\[(.*)]|([\\d.]+))(?::\\d+)?$");

    private final List<IpSubnetFilterRule> ranges;

    TrustedProxies(String setting) {
        this.ranges = Words.list(setting).stream().map(TrustedProxies::range).toList();
    }

    boolean has(InetSocketAddress peer) {
        return peer.getAddress() != null && ranges.stream().anyMatch(range -> range.matches(peer));
    }

    /** Each proxy appends its peer, so the list is read from the end: what precedes the first stranger is his own word. */
    InetSocketAddress clientBehind(InetSocketAddress peer, List<String> forwardedFor) {
        InetSocketAddress client = peer;
        for (int hop = forwardedFor.size() - 1; hop >= 0 && has(client); hop--) {
            InetAddress address = NetUtil.createInetAddressFromIpAddressString(
                    WITH_PORT.matcher(forwardedFor.get(hop).strip()).replaceFirst("$1$2"));
            if (address == null) {
                break;
            }
            client = new InetSocketAddress(address, 0);
        }
        return client;
    }

    private static IpSubnetFilterRule range(String typed) {
        String[] parts = typed.split("/", 2);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        int bits = address == null ? 0 : address.getAddress().length * Byte.SIZE;
        String prefix = parts.length == 2 ? parts[1] : String.valueOf(bits);
        if (address == null || !prefix.matches("[0-9]{1,3}") || Integer.parseInt(prefix) > bits) {
            throw new IllegalArgumentException(
                    "Set CONSOLE_TRUSTED_PROXIES to addresses or ranges, such as 10.0.0.0/8: " + Words.quote(typed)
                            + " is neither.");
        }
        return new IpSubnetFilterRule(address, Integer.parseInt(prefix), IpFilterRuleType.ACCEPT);
    }
}
