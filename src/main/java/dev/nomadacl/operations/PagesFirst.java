package dev.nomadacl.operations;

import dev.nomadacl.change.Throttle;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.web.Requests;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/** Has batches give way while a signed-in person waits for a page. It runs after the security filters. */
@Component
class PagesFirst implements WebFilter {
    private final Throttle throttle;

    PagesFirst(Throttle throttle) {
        this.throttle = throttle;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        boolean awaited = exchange.getAttribute(Caller.ATTRIBUTE) instanceof Caller caller
                && caller.seesAll()
                && exchange.getRequest().getMethod().equals(HttpMethod.GET)
                && !Requests.isApi(exchange)
                && !Requests.isPoll(exchange);
        if (!awaited) {
            return chain.filter(exchange);
        }
        Disposable way = throttle.giveWay();
        return chain.filter(exchange).doFinally(signal -> way.dispose());
    }
}
