package dev.likes.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.likes.testkit.Application;
import dev.likes.testkit.Deployment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A client that is generated from the OpenAPI document is right, and needs no assertion about nulls. */
class GeneratedClientTest {

    private static final String PROGRAM = """
            import { Api } from './client.ts';
            import type { CountEvent } from './client.ts';

            const { api, admin } = new Api({ baseUrl: '%s', baseApiParams: { headers: { 'X-Service-Token': '%s', 'X-User-Id': '7' } } });
            const count: number = (await api.like('article', '42')).data.count;
            const liked: boolean[] = (await api.query('article', { bizIds: ['42', '43'] })).data.items.map((item) => item.liked);
            await api.setItem('article', '42', { owner: null, state: 'locked' });
            const { owner, state } = (await api.item('article', '42')).data;
            const page = (await api.likers('article', '42', { limit: 1 })).data;
            const status = (await admin.report({ headers: { 'X-Admin-Token': '%s' } })).data;
            const servers: string[] = status.problems.map((problem) => problem.server);

            // @ts-expect-error The last page has no next one.
            const next: string = page.next;
            // @ts-expect-error A merge needs its target.
            const merge = () => api.mergeUsers('7', {});
            const versionOf = (event: CountEvent): number => event.version;
            console.log(JSON.stringify([count, liked, owner, state.toUpperCase(), page.items[0].userId.length, next, servers]));
            """;

    @Test
    void itCompilesStrictlyAndWorks(@TempDir Path directory) throws IOException {
        try (var service = new Deployment().launch(Application.QUICK, Deployment.NO_BROKER)) {
            Files.writeString(
                    directory.resolve("openapi.json"),
                    service.http().get("/v3/api-docs").text());
            Files.writeString(
                    directory.resolve("use.mts"),
                    PROGRAM.formatted(service.url(), Deployment.SERVICE_TOKEN, Deployment.ADMIN_TOKEN));

            String output = Shell.withNode(directory).succeed("""
                    swagger-typescript-api generate --path openapi.json --output . --name client.ts --default-as-success=false >&2
                    tsc --noEmit --strict --module preserve --target esnext --allowImportingTsExtensions use.mts
                    esbuild use.mts --bundle --format=esm --log-level=error | node --input-type=module
                    """);

            assertThat(output.strip()).isEqualTo("[1,[true,false],null,\"LOCKED\",1,null,[]]");
        }
    }
}
