package dev.nomadacl.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.testing.WebUser;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** "Who can", the impact of an edit and the overview in the large cluster. Each request follows the making of a token. */
record AccessBench(LargeLab large, Report report) implements Runnable {
    private static final int WARM_UP = 15;
    private static final int RUNS = 11;

    @Override
    public void run() {
        Lab lab = large.ready(report);
        report.table();
        double nomad = large.filterQuery(report);
        requests(lab).forEach((what, request) -> {
            report.row(what + ", the first time", Report.ms(Timing.millis(request)));
            IntStream.range(0, WARM_UP).forEach(run -> request.run());
            double millis = Timing.median(RUNS, () -> {
                lab.rig().client(Rig.unique("fresh"), "policy-1");
                return Timing.millis(request);
            });
            report.row(
                    "Then, just after a token was made",
                    Report.ms(millis),
                    Ratio.of(nomad / millis, "times sooner than `filter`").atLeast(1));
        });
    }

    private static Map<String, Runnable> requests(Lab lab) {
        Api api = lab.api();
        WebUser user = lab.signIn();
        Map<String, Runnable> requests = new LinkedHashMap<>();
        requests.put("The overview page", () -> user.get("/").expect(200));
        requests.put(
                "Who can exec in one namespace, as a page",
                () -> user.get("/access?ask=namespace:alloc-exec&name=team-7").expect(200));
        requests.put(
                "Who can read a job, by API",
                () -> someIn(api.get("/access/who?scope=namespace&name=prod&capability=read-job"), "/total"));
        requests.put(
                "The impact of editing a policy",
                () -> someIn(
                        api.call(
                                "PATCH",
                                "/policies/policy-7?dryRun=true",
                                Map.of("rules", Fleet.rules(7).replace("\"write\"", "\"read\""))),
                        "/impact/affected"));
        requests.put(
                "The impact of deleting a policy with a * rule",
                () -> someIn(api.call("DELETE", "/policies/policy-50?dryRun=true", null), "/impact/affected"));
        requests.put(
                "The impact of deleting a role",
                () -> someIn(api.call("DELETE", "/roles/role-7?dryRun=true", null), "/impact/affected"));
        return requests;
    }

    private static void someIn(Api.Reply reply, String count) {
        assertThat(reply.expect(200).json().at(count).asInt()).isPositive();
    }
}
