package dev.likes.service.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.util.DigestUtils;
import org.springframework.web.bind.annotation.GetMapping;

/**
 * Serves the modules under {@code button/} as one plain, minified script. Sites get one small file, and
 * building the service needs no JavaScript tools.
 */
@Controller
class ButtonController {

    /** Each comes after those that it needs while it loads. */
    private static final List<String> MODULES =
            List.of("service", "user", "tally", "item", "loading", "live", "face", "element", "main");

    private static final Pattern IMPORT_OR_EXPORT = Pattern.compile("^import .*|^export ", Pattern.MULTILINE);

    private final byte[] script;
    private final String version;

    ButtonController() throws IOException {
        var text = new StringBuilder("(() => {'use strict';");
        for (String module : MODULES) {
            String source = new ClassPathResource("button/" + module + ".js").getContentAsString(UTF_8);
            text.append(IMPORT_OR_EXPORT.matcher(source).replaceAll(""));
        }
        this.script = Minifier.minify(text + "})();").getBytes(UTF_8);
        this.version = DigestUtils.md5DigestAsHex(script);
    }

    /** It changes with the jar, so browsers ask before they reuse it. */
    @GetMapping("/like-button.js")
    ResponseEntity<byte[]> script() {
        return ResponseEntity.ok()
                .contentType(new MediaType("text", "javascript", UTF_8))
                .cacheControl(CacheControl.noCache())
                .eTag(version)
                .body(script);
    }
}
