package dev.nomadacl;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameStartingWith;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.nomadacl.nomad.NomadWrites;
import dev.nomadacl.nomad.SsoWrites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.jdbc.core.simple.JdbcClient;
import reactor.core.CorePublisher;

/** Holds the boundaries that docs/architecture.md describes. */
class ArchitectureTest {
    private static final String ROOT = "dev.nomadacl";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    private static final String BENEATH_FEATURES = "nomad store web access inventory signin audit change grants";

    /** Every package may use {@code text}, and the root package, which starts the console, may use any. */
    private static final Map<String, String> MAY_USE = Map.ofEntries(
            Map.entry("text", ""),
            Map.entry("nomad", ""),
            Map.entry("store", ""),
            Map.entry("web", ""),
            Map.entry("access", ""),
            Map.entry("inventory", "nomad"),
            Map.entry("signin", "nomad inventory web"),
            Map.entry("audit", "nomad store signin web"),
            Map.entry("change", "nomad store inventory signin audit"),
            Map.entry("grants", "nomad web access inventory signin change"),
            Map.entry("token", BENEATH_FEATURES),
            Map.entry("batch", BENEATH_FEATURES),
            Map.entry("policy", BENEATH_FEATURES),
            Map.entry("role", BENEATH_FEATURES),
            Map.entry("sso", BENEATH_FEATURES),
            Map.entry("permissions", BENEATH_FEATURES),
            Map.entry("findings", BENEATH_FEATURES),
            Map.entry("operations", BENEATH_FEATURES + " findings replica"),
            Map.entry("replica", "nomad store web audit"),
            Map.entry("sandbox", "nomad"));

    @Test
    void packagesUseOnlyWhatIsBeneathThem() {
        Set<String> wrong = new TreeSet<>();
        for (JavaClass user : PRODUCT) {
            String from = packageOf(user);
            if (from.isEmpty()) {
                continue;
            }
            assertThat(MAY_USE).as("what %s may use", user.getName()).containsKey(from);
            List<String> allowed =
                    List.of((MAY_USE.get(from) + " text " + from).strip().split(" "));
            user.getDirectDependenciesFromSelf().stream()
                    .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                    .filter(use -> !allowed.contains(packageOf(use.getTargetClass())))
                    .forEach(use -> wrong.add(
                            user.getName() + " uses " + use.getTargetClass().getName()));
        }
        assertThat(wrong).isEmpty();
    }

    @Test
    void thereAreNoCycles() {
        slices().matching(ROOT + ".(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void everyWriteToNomadGoesThroughChange() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..nomadacl.change..", "..nomadacl.nomad..", "..nomadacl.sandbox..")
                .should()
                .dependOnClassesThat(assignableTo(NomadWrites.class).or(assignableTo(SsoWrites.class)))
                .check(PRODUCT);
    }

    @Test
    void onlyTheStoreCanReachTheDatabaseSoJdbcStaysOnItsThreads() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..nomadacl.store..")
                .should()
                .dependOnClassesThat(assignableTo(DataSource.class)
                        .or(assignableTo(JdbcOperations.class))
                        .or(assignableTo(JdbcClient.class)))
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandLineAndTheSandboxBlock() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT, "..nomadacl.sandbox..")
                .should()
                .callMethodWhere(
                        target(nameStartingWith("block")).and(target(owner(assignableTo(CorePublisher.class)))))
                .check(PRODUCT);
    }

    @Test
    void noTemplateWritesUnescapedText() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/main/resources/templates"))) {
            List<Path> templates = files.filter(Files::isRegularFile).toList();
            assertThat(templates).isNotEmpty();
            for (Path template : templates) {
                assertThat(Files.readString(template)).as("%s", template).doesNotContain("th:utext", "[(${", "__${");
            }
        }
    }

    private static String packageOf(JavaClass type) {
        return (type.getPackageName() + ".").substring(ROOT.length() + 1).split("\\.", -1)[0];
    }
}
