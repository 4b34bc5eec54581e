package dev.nomadacl.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Finished;
import dev.nomadacl.testing.NomadBinaries;
import dev.nomadacl.testing.Rig;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NomadJobTest {
    @Test
    void aRealServerFindsTheJobValid() {
        Rig rig = Rig.shared();
        ProcessBuilder validate = new ProcessBuilder(
                NomadBinaries.standard().toString(),
                "job",
                "validate",
                "-var=image=nomad-acl-console:test",
                "deploy/console.nomad.hcl");
        validate.environment().keySet().removeIf(name -> name.startsWith("NOMAD_"));
        validate.environment()
                .putAll(Map.of("NOMAD_ADDR", rig.nomad().address().toString(), "NOMAD_TOKEN", rig.operatorSecret()));

        Finished result = Finished.run(validate);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).contains("Job validation successful").doesNotContain("Warning", "not validated");
    }
}
