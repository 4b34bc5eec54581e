package dev.nomadacl.signin;

import dev.nomadacl.web.Requests;
import org.springframework.web.server.ServerWebExchange;

/** Where a request came from. */
public record Origin(String address, boolean api) {
    static Origin of(ServerWebExchange exchange) {
        return new Origin(Requests.address(exchange), Requests.isApi(exchange));
    }
}
