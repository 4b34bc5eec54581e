package dev.nomadacl.testing;

import java.net.CookieManager;
import java.net.HttpCookie;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/** Pages over plain HTTP with a cookie jar, for what a browser would hide: statuses, headers and cookies. */
public final class WebUser {
    private static final Pattern CSRF = Pattern.compile("name=\"csrf-token\" content=\"([^\"]+)\"");

    private final URI console;
    private final CookieManager cookies = new CookieManager();
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .cookieHandler(cookies)
            .build();
    private final String csrf;

    public WebUser(URI console) {
        this.console = console;
        this.csrf = csrfIn(get("/login").text());
    }

    public static String csrfIn(String page) {
        return CSRF.matcher(page).results().findFirst().orElseThrow().group(1);
    }

    public static WebUser signedIn(URI console, String secret) {
        WebUser user = new WebUser(console);
        user.post("/login", "token=" + secret).expect(303);
        return user;
    }

    /** @param headers names and values in turn */
    public Api.Reply get(String path, String... headers) {
        return call("GET", path, "", headers);
    }

    /** With the CSRF token, as a page would send it. */
    public Api.Reply post(String path, String form, String... headers) {
        return call("POST", path, form + "&_csrf=" + Api.encode(csrf), headers);
    }

    /** A form with one file, as htmx sends it. */
    public Api.Reply upload(String path, Map<String, String> fields, String file) {
        String boundary = UUID.randomUUID().toString();
        String part = "--" + boundary + "\r\nContent-Disposition: form-data; name=%s\r\n\r\n%s\r\n";
        StringBuilder body = new StringBuilder();
        fields.forEach((name, value) -> body.append(part.formatted('"' + name + '"', value)));
        body.append(part.formatted("\"file\"; filename=\"upload\"", file)).append("--" + boundary + "--\r\n");
        String type = "multipart/form-data; boundary=" + boundary;
        return call("POST", path, body.toString(), "Content-Type", type, "X-XSRF-TOKEN", csrf, "HX-Request", "true");
    }

    public Api.Reply call(String method, String path, String form, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(console + path))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .method(method, HttpRequest.BodyPublishers.ofString(form));
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return Api.send(http, request);
    }

    public void forgetCookie(String name) {
        for (HttpCookie cookie : List.copyOf(cookies.getCookieStore().getCookies())) {
            if (cookie.getName().equals(name)) {
                cookies.getCookieStore().remove(console, cookie);
            }
        }
    }
}
