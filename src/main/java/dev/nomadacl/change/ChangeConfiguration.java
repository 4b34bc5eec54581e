package dev.nomadacl.change;

import dev.nomadacl.audit.Masking;
import dev.nomadacl.inventory.Inventory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class ChangeConfiguration {
    @Bean
    Masking masking(Inventory inventory) {
        return inventory::isKnownId;
    }
}
