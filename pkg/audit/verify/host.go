package verify

import (
	"context"
	"fmt"
	"strings"
	"time"

	"oaisnap/pkg/audit/harvest"
	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// userAgents are those of common harvesters, and of the libraries that they are made
// with. Hosts that keep bots out go by these.
var userAgents = []struct{ harvester, header string }{
	{"Europeana's Metis", "Apache-HttpClient/4.5.14 (Java/17.0.9)"},
	{"DPLA's ingestion3", "okhttp/3.14.9"},
	{"OCLC's harvester2", "OAIHarvester/2.0"},
	{"Catmandu and oai_pmh", "OAI-PERL/4.12"},
	{"pyoai", "pyoai"},
	{"Sickle", "python-requests/2.31.0"},
	{"Java programs", "Java/1.8.0_392"},
	{"Java programs", "Java-http-client/17.0.9"},
	{"Perl programs", "libwww-perl/6.68"},
	{"Python programs", "Python-urllib/3.11"},
}

// checkHost looks for what loses records even though the endpoint has the right ones.
func checkHost(ctx context.Context, client *harvest.Client, root *snapshot.Root, result *Result) error {
	var problems, advice []string
	for _, agent := range userAgents {
		result.Requests++
		body, err := client.As(agent.header).Get(ctx, arguments(oai.Identify))
		if err == nil {
			_, err = harvest.Parse(oai.Identify, body)
		}
		if err != nil {
			problems = append(problems, fmt.Sprintf("the user agent %q, of %s, gets no answer: %v", agent.header, agent.harvester, err))
		}
	}
	if len(problems) > 0 {
		advice = append(advice, "The host turns some harvesters away. Exempt the endpoint from its checks for bots: see docs/deploying-cloudflare.md.")
	}

	// The endpoint may serve a copy of the tree, so only it knows when it got the root.
	// One that does not say counts as in time.
	result.Requests++
	health, _ := client.Below("healthz").Get(ctx, nil)
	text, late := strings.CutPrefix(string(health), fmt.Sprintf("ok: generation %d\nlate: arrived ", root.Generation))
	if arrived, err := oai.ParseTime(strings.TrimSpace(text)); late && err == nil {
		// A lead counts from when the build began to write, which the root does not tell.
		const forWriting = 5 * time.Minute
		lead := arrived.UTC().Sub(root.Published.UTC()) + snapshot.MaxStale + forWriting
		problems = append(problems, fmt.Sprintf("generation %d had to be at the endpoint by %v, and arrived at %v", root.Generation, root.Due, arrived))
		advice = append(advice, fmt.Sprintf("While the endpoint knows of this, it sends those changes again to harvesters that came in between. "+
			"Copy the snapshot sooner, or build with --lead %s, which would have been enough. "+
			"If it was only moved or restored, the next build there mends this.", strings.TrimSuffix(lead.Round(time.Minute).String(), "0s")))
	}
	if ctx.Err() != nil || len(problems) == 0 {
		return ctx.Err()
	}
	return &Failure{Problems: problems, Advice: strings.Join(advice, "\n")}
}
