package dev.nomadacl.signin;

import dev.nomadacl.web.Requests;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpMethod;
import org.springframework.security.config.annotation.web.reactive.EnableWebFluxSecurity;
import org.springframework.security.config.web.server.SecurityWebFiltersOrder;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.csrf.CookieServerCsrfTokenRepository;
import org.springframework.security.web.server.csrf.CsrfToken;
import org.springframework.security.web.server.header.ReferrerPolicyServerHttpHeadersWriter;
import org.springframework.security.web.server.util.matcher.ServerWebExchangeMatcher;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

@Configuration(proxyBeanMethods = false)
@EnableWebFluxSecurity
class SecurityConfiguration {
    private static final String CONTENT_POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; "
            + "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    @Bean
    SecurityWebFilterChain filters(ServerHttpSecurity http, Callers callers, Gate gate, FormGuard forms) {
        // In a cookie, so that opening the sign-in page does not fill the session store.
        CookieServerCsrfTokenRepository csrfCookie = new CookieServerCsrfTokenRepository();
        csrfCookie.setCookieCustomizer(cookie -> cookie.httpOnly(true).sameSite("Lax"));
        return http.securityContextRepository(callers)
                .authorizeExchange(routes -> routes.pathMatchers(
                                "/login",
                                "/login/**",
                                "/api/v1/login",
                                "/logout",
                                "/assets/**",
                                "/webjars/**",
                                "/actuator/health/**")
                        .permitAll()
                        .anyExchange()
                        .access((authentication, context) -> gate.admit(context.getExchange())))
                .exceptionHandling(
                        errors -> errors.authenticationEntryPoint((exchange, e) -> gate.askForToken(exchange)))
                .csrf(csrf -> csrf.csrfTokenRepository(csrfCookie)
                        .requireCsrfProtectionMatcher(exchange -> changesByCookie(exchange)
                                ? ServerWebExchangeMatcher.MatchResult.match()
                                : ServerWebExchangeMatcher.MatchResult.notMatch())
                        .accessDeniedHandler((exchange, e) ->
                                gate.refuse(exchange, "This page is out of date. Reload it and try again.")))
                .addFilterBefore(
                        (exchange, chain) ->
                                changesByCookie(exchange) ? forms.admit(exchange, chain) : chain.filter(exchange),
                        SecurityWebFiltersOrder.CSRF)
                .addFilterAfter(
                        (exchange, chain) -> sameOriginOnly(exchange, chain, gate), SecurityWebFiltersOrder.CSRF)
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                        // The console may share its host, and does not speak for the names below it.
                        .hsts(hsts -> hsts.includeSubdomains(false))
                        .referrerPolicy(referrer ->
                                referrer.policy(ReferrerPolicyServerHttpHeadersWriter.ReferrerPolicy.NO_REFERRER)))
                .requestCache(ServerHttpSecurity.RequestCacheSpec::disable)
                .logout(ServerHttpSecurity.LogoutSpec::disable)
                .build();
    }

    /** A sibling host can plant a CSRF cookie, so the browser's own word on the origin is checked as well. */
    private static Mono<Void> sameOriginOnly(ServerWebExchange exchange, WebFilterChain chain, Gate gate) {
        String site = exchange.getRequest().getHeaders().getFirst("Sec-Fetch-Site");
        if (changesByCookie(exchange) && site != null && !site.equals("same-origin")) {
            return gate.refuse(exchange, "This request came from another site.");
        }
        Mono<CsrfToken> token = exchange.getAttribute(CsrfToken.class.getName());
        if (token == null || Requests.isApi(exchange) || Requests.isStatic(exchange)) {
            return chain.filter(exchange);
        }
        // Templates need the token itself, where Spring leaves only a promise of it.
        return token.doOnNext(resolved -> exchange.getAttributes().put("_csrf", resolved))
                .then(Mono.defer(() -> chain.filter(exchange)));
    }

    private static boolean changesByCookie(ServerWebExchange exchange) {
        HttpMethod method = exchange.getRequest().getMethod();
        return !Requests.isApi(exchange) && !HttpMethod.GET.equals(method) && !HttpMethod.HEAD.equals(method);
    }
}
