package dev.nomadacl.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.nomadacl.testing.FakeProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NomadBinaryTest {

    @TempDir
    Path temp;

    @Test
    void prefersNomadBinToThePath() throws IOException {
        Path onPath = FakeProgram.write(temp.resolve("bin/nomad"), "");
        Path chosen = FakeProgram.write(temp.resolve("chosen"), "");
        String path = temp + ":" + onPath.getParent();

        assertThat(NomadBinary.find(Map.of("PATH", path))).isEqualTo(onPath);
        assertThat(NomadBinary.find(Map.of("PATH", path, "NOMAD_BIN", chosen.toString())))
                .isEqualTo(chosen);
    }

    @Test
    void aWrongNomadBinIsNotPassedOver() throws IOException {
        FakeProgram.write(temp.resolve("nomad"), "");

        assertThatIllegalStateException()
                .isThrownBy(() -> NomadBinary.find(Map.of("PATH", temp.toString(), "NOMAD_BIN", temp.toString())))
                .withMessage("NOMAD_BIN is %s, which is not a program: correct it or unset it.", temp);
    }

    @Test
    void saysWhatToDoWithoutNomad() {
        assertThatIllegalStateException()
                .isThrownBy(() -> NomadBinary.find(Map.of("PATH", temp.toString())))
                .withMessage("Nomad was not found: put nomad on PATH, or set NOMAD_BIN to its path.");
    }
}
