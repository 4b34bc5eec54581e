package dev.nomadacl.nomad;

import io.netty.channel.EventLoop;
import io.netty.resolver.AddressResolver;
import io.netty.resolver.AddressResolverGroup;
import io.netty.resolver.InetNameResolver;
import io.netty.resolver.NameResolver;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** Gives one of a name's addresses, and keeps to it until it fails: a name may stand for several servers. */
final class Addresses extends InetNameResolver {
    private final NameResolver<InetAddress> dns;
    private int turn;
    private int count = 1;

    Addresses(EventLoop loop, NameResolver<InetAddress> dns) {
        super(loop);
        this.dns = dns;
    }

    AddressResolverGroup<InetSocketAddress> asGroup() {
        return new AddressResolverGroup<>() {
            @Override
            protected AddressResolver<InetSocketAddress> newResolver(EventExecutor executor) {
                return asAddressResolver();
            }
        };
    }

    int turn() {
        return turn;
    }

    /**
     * Many connections fail at once, and move the turn on only once.
     *
     * @return whether there is an address that the caller has not tried
     */
    boolean failed(int atTurn, int tries) {
        if (turn == atTurn) {
            turn++;
        }
        return tries < count;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    protected void doResolve(String name, Promise<InetAddress> one) {
        Future<List<InetAddress>> all = dns.resolveAll(name);
        all.addListener(done -> {
            if (all.isSuccess()) {
                count = all.getNow().size();
                one.setSuccess(all.getNow().get(Math.floorMod(turn, count)));
            } else {
                one.setFailure(all.cause());
            }
        });
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    protected void doResolveAll(String name, Promise<List<InetAddress>> all) {
        dns.resolveAll(name, all);
    }
}
