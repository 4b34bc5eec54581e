package dev.nomadacl.nomad;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A way to log in to Nomad.
 *
 * @param tokenNameFormat empty before Nomad 1.7
 * @param config those of the {@link AuthSetting}s that are set
 * @param secrets which it has, and never what they are
 */
public record AuthMethod(
        String name,
        String type,
        String tokenLocality,
        Duration maxTokenTtl,
        boolean byDefault,
        String tokenNameFormat,
        Map<String, JsonNode> config,
        List<AuthSecret> secrets,
        long createIndex,
        long modifyIndex)
        implements AclObject {

    public static final String OIDC = "OIDC";
    public static final String JWT = "JWT";

    /** What Nomad stores in place of an empty format. */
    public static final String DEFAULT_NAME_FORMAT = "${auth_method_type}-${auth_method_name}";

    public static final Comparator<AuthMethod> DEFAULT_FIRST =
            Comparator.comparing((AuthMethod method) -> !method.byDefault()).thenComparing(AuthMethod::name);

    public AuthMethod {
        config = Collections.unmodifiableMap(new TreeMap<>(config));
    }

    @Override
    public String id() {
        return name;
    }

    /** A missing node if it is not set. */
    public JsonNode setting(AuthSetting setting) {
        return config.getOrDefault(setting.key(), MissingNode.getInstance());
    }

    /** Whether the name of a login's token has any of its claims in it. */
    public boolean namesPerson() {
        return !Claims.inTemplate(tokenNameFormat).isEmpty();
    }

    /** What selectors and names can refer to, such as {@code value.email} and {@code list.groups}. */
    public List<String> mappedClaims() {
        return Stream.concat(
                        setting(AuthSetting.CLAIMS).valueStream().map(name -> "value." + name.asString()),
                        setting(AuthSetting.LIST_CLAIMS).valueStream().map(name -> "list." + name.asString()))
                .toList();
    }

    public List<String> unmapped(List<String> references) {
        Set<String> mapped = Set.copyOf(mappedClaims());
        return references.stream().filter(each -> !mapped.contains(each)).toList();
    }
}
