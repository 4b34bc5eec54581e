package dev.nomadacl.replica;

import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** An empty value counts as none, which is how the demo and a templated file switch a setting off. */
final class RedisConfigured implements Condition {
    static final String URL = "spring.data.redis.url";

    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
        return !context.getEnvironment().getProperty(URL, "").isBlank();
    }
}
