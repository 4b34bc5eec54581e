package dev.nomadacl.nomad;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.text.Json;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/**
 * What came back for one request.
 *
 * @param arrivedAt when its headers did, in milliseconds by our clock
 * @param body empty if it was passed on piece by piece
 */
@SuppressWarnings("ArrayRecordComponent")
record Reply(int status, HttpHeaders headers, long arrivedAt, byte[] body) {

    static boolean isSuccess(int status) {
        return status / 100 == 2;
    }

    Reply orRefusalOf(Call call) {
        if (!isSuccess(status)) {
            throw NomadException.ofReply(status, call.reword().apply(new String(body, UTF_8)));
        }
        return this;
    }

    JsonNode json() {
        return Json.MAPPER.readValue(body, JsonNode.class);
    }

    /** Nomad always sends it. A gateway's empty 200 must not pass for a deletion, or for a cluster with no tokens. */
    long index() {
        String index = headers.get("X-Nomad-Index");
        if (index == null) {
            throw NomadException.unreadable();
        }
        return Long.parseLong(index);
    }

    /** How far the server's clock is ahead of ours, to about a second. */
    Duration clockSkew() {
        return Duration.ofMillis(headers.getTimeMillis(HttpHeaderNames.DATE, arrivedAt) - arrivedAt);
    }
}
