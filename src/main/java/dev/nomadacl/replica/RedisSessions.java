package dev.nomadacl.replica;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisURI;
import io.lettuce.core.TimeoutOptions;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.core.serializer.Deserializer;
import org.springframework.core.serializer.support.DeserializingConverter;
import org.springframework.core.serializer.support.SerializingConverter;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.ReactiveRedisTemplate;
import org.springframework.data.redis.serializer.JdkSerializationRedisSerializer;
import org.springframework.data.redis.serializer.RedisSerializationContext;
import org.springframework.data.redis.serializer.RedisSerializer;
import org.springframework.session.data.redis.ReactiveRedisSessionRepository;
import org.springframework.session.web.server.session.SpringSessionWebSessionStore;
import org.springframework.web.server.session.DefaultWebSessionManager;
import org.springframework.web.server.session.WebSessionIdResolver;
import org.springframework.web.server.session.WebSessionManager;

/** Web sessions in Redis or Valkey, where they outlive a replica. Without the setting, none of this is loaded. */
@Configuration(proxyBeanMethods = false)
@Conditional(RedisConfigured.class)
class RedisSessions {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** Whoever can write to Redis must not get to choose a class for the console to load. */
    private static final ObjectInputFilter PLAIN_VALUES = ObjectInputFilter.Config.createFilter(
            "maxdepth=8;maxarray=1000000;java.lang.*;java.time.*;dev.nomadacl.**;!*");

    @Bean
    LettuceConnectionFactory sessionConnections(Environment settings) {
        RedisURI server = server(settings);
        LettuceClientConfiguration client = LettuceClientConfiguration.builder()
                .apply(server)
                .commandTimeout(PATIENCE)
                .clientOptions(ClientOptions.builder()
                        .timeoutOptions(TimeoutOptions.enabled(PATIENCE))
                        .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                        .build())
                .build();
        LettuceConnectionFactory connections =
                new LettuceConnectionFactory(LettuceConnectionFactory.createRedisConfiguration(server), client);
        // The first connection blocks, so it must not be left to a request.
        connections.setEagerInitialization(true);
        return connections;
    }

    @Bean
    WebSessionManager webSessionManager(
            LettuceConnectionFactory connections, WebSessionIdResolver cookies, Environment settings) {
        ReactiveRedisSessionRepository sessions =
                new ReactiveRedisSessionRepository(new ReactiveRedisTemplate<>(connections, formats()));
        sessions.setRedisKeyNamespace("nomad-acl-console");
        sessions.setDefaultMaxInactiveInterval(DurationStyle.detectAndParse(
                settings.getRequiredProperty("server.reactive.session.timeout"), ChronoUnit.SECONDS));
        DefaultWebSessionManager manager = new DefaultWebSessionManager();
        manager.setSessionStore(new SpringSessionWebSessionStore<>(new SessionOutages<>(sessions)));
        manager.setSessionIdResolver(cookies);
        return manager;
    }

    private static RedisURI server(Environment settings) {
        try {
            RedisURI server = RedisURI.create(settings.getRequiredProperty(RedisConfigured.URL));
            String password = settings.getProperty("spring.data.redis.password", "");
            if (!password.isEmpty()) {
                server.setAuthentication(settings.getProperty("spring.data.redis.username", "default"), password);
            }
            return server;
        } catch (IllegalArgumentException mayQuoteThePassword) {
            throw new IllegalArgumentException(
                    "set SPRING_DATA_REDIS_URL to a URL such as rediss://valkey.example.com:6379.");
        }
    }

    private static RedisSerializationContext<String, Object> formats() {
        Deserializer<Object> guarded = bytes -> {
            try (ObjectInputStream in = new ObjectInputStream(bytes)) {
                in.setObjectInputFilter(PLAIN_VALUES);
                return in.readObject();
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        };
        RedisSerializer<Object> values =
                new JdkSerializationRedisSerializer(new SerializingConverter(), new DeserializingConverter(guarded));
        return RedisSerializationContext.<String, Object>newSerializationContext(values)
                .key(RedisSerializer.string())
                .hashKey(RedisSerializer.string())
                .build();
    }
}
