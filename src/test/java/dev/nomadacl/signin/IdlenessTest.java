package dev.nomadacl.signin;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;
import org.springframework.mock.web.server.MockServerWebExchange;
import org.springframework.mock.web.server.MockWebSession;
import org.springframework.web.server.WebSession;

class IdlenessTest {
    private final WebSession session = new MockWebSession();

    @Test
    void aClickCountsAsUseAndAPollDoesNot() {
        Instant earlier = usedAgo(Duration.ofMinutes(29));

        request(MockServerHttpRequest.get("/audit/news").header("X-Poll", "true"));
        assertThat(session.<Instant>getAttribute("lastUsed")).isEqualTo(earlier);

        request(MockServerHttpRequest.get("/audit"));
        assertThat(session.<Instant>getAttribute("lastUsed")).isAfter(earlier);
        assertThat(session.getAttributes()).containsKey("secret");
    }

    @Test
    void aClickComesTooLateForASessionThatHasIdledOut() {
        usedAgo(Duration.ofMinutes(31));

        request(MockServerHttpRequest.get("/audit"));

        assertThat(session.getAttributes()).isEmpty();
    }

    @Test
    void aStrangerIsGivenNoSession() {
        request(MockServerHttpRequest.get("/audit"));

        assertThat(session.isStarted()).isFalse();
    }

    private Instant usedAgo(Duration time) {
        Instant then = Instant.now().minus(time);
        session.setMaxIdleTime(Duration.ofMinutes(30));
        session.getAttributes().put("secret", new byte[1]);
        session.getAttributes().put("lastUsed", then);
        return then;
    }

    private void request(MockServerHttpRequest.BaseBuilder<?> request) {
        Idleness.check(session, MockServerWebExchange.from(request));
    }
}
