package dev.nomadacl.nomad;

import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

@Configuration(proxyBeanMethods = false)
@Import({NomadWrites.class, NomadIdentity.class, NomadLogins.class, SsoWrites.class})
class NomadConfiguration {
    @Bean
    NomadReads nomadReads(NomadHttp http) {
        return new NomadReads(http);
    }

    @Bean
    NomadHttp nomadHttp(NomadSettings settings, ApplicationEventPublisher events) {
        return new NomadHttp(settings, events::publishEvent);
    }
}
