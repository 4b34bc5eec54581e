package dev.nomadacl.sso;

import dev.nomadacl.grants.Binding;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import reactor.core.publisher.Mono;

@Controller
class ChainPage {
    private final Chains chains;

    ChainPage(Chains chains) {
        this.chains = chains;
    }

    @GetMapping("/sso")
    Mono<String> show(@AuthenticationPrincipal Caller caller, Model model) {
        return chains.all(Kind.AUTH_METHOD, caller).map(all -> {
            model.addAttribute("methods", all.methods())
                    .addAttribute(
                            "orphans",
                            all.rules().stream()
                                    .filter(Binding::orphaned)
                                    .collect(Collectors.groupingBy(
                                            Binding::authMethod, TreeMap::new, Collectors.toList())))
                    .addAttribute("lacking", all.lacking())
                    .addAttribute("jwt", chains.cluster().supports(Feature.JWT));
            return "sso/chains";
        });
    }
}
