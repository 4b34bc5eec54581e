package dev.nomadacl;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nomadacl.testing.Rig;
import org.junit.jupiter.api.Test;

class ConsoleTest {
    @Test
    void dataFromAnotherBuildGetsOneSentence() {
        try (Rig rig = Rig.standard().start()) {
            rig.stop();
            rig.database().update("update \"flyway_schema_history\" set \"checksum\" = 1 where \"version\" = '1'");

            assertThatThrownBy(rig::start)
                    .isInstanceOf(CannotStart.class)
                    .hasMessageStartingWith("This data is from another build")
                    .hasMessageContaining("export the audit log")
                    .hasMessageNotContaining("\n");
        }
    }
}
