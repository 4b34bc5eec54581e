package dev.nomadacl.operations;

import dev.nomadacl.change.ReadOnly;
import dev.nomadacl.change.Reasons;
import dev.nomadacl.signin.Caller;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Tells templates what a write would be refused for, as {@code may} and {@code reasons}. It enforces nothing. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class PageRules implements WebFilter {
    private final ReadOnly readOnly;
    private final Reasons reasons;

    PageRules(ReadOnly readOnly, Reasons reasons) {
        this.readOnly = readOnly;
        this.reasons = reasons;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        exchange.getAttributes().put("may", new May(readOnly, () -> exchange.getAttribute(Caller.ATTRIBUTE)));
        exchange.getAttributes().put("reasons", reasons);
        return chain.filter(exchange);
    }
}
