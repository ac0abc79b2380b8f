package dev.likes.service.http.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URI;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.util.DigestUtils;
import org.springframework.web.bind.annotation.GetMapping;

/** Addresses within the pages, and those that lead to them, are relative. So they stay right behind a proxy that strips a prefix. */
@Controller
class PagesController {

    private final byte[] button;
    private final String buttonVersion;

    /** The build bundles the button as a module. A plain script needs a scope of its own. */
    PagesController() throws IOException {
        String module = new ClassPathResource("button/main.js").getContentAsString(UTF_8);
        this.button = ("(() => {'use strict';" + module.replaceFirst("//# sourceMappingURL=.*", "") + "})();")
                .getBytes(UTF_8);
        this.buttonVersion = DigestUtils.md5DigestAsHex(button);
    }

    /** It changes with the jar, so browsers ask before they reuse it. */
    @GetMapping("/like-button.js")
    ResponseEntity<byte[]> button() {
        return ResponseEntity.ok()
                .contentType(new MediaType("text", "javascript", UTF_8))
                .cacheControl(CacheControl.noCache())
                .eTag(buttonVersion)
                .body(button);
    }

    /** The operator's page. It is open to all and holds no data: its scripts ask for the admin token. */
    @GetMapping("/console")
    ResponseEntity<Resource> console() {
        return ResponseEntity.ok()
                .contentType(MediaType.TEXT_HTML)
                .header(
                        "Content-Security-Policy",
                        "default-src 'self'; img-src data:; form-action 'none'; frame-ancestors 'none'")
                .body(new ClassPathResource("console.html"));
    }

    @GetMapping({"/console/", "/docs", "/docs/"})
    ResponseEntity<Void> redirect(HttpServletRequest request) {
        String address = switch (request.getServletPath()) {
            case "/console/" -> "../console";
            case "/docs" -> "./swagger-ui/index.html";
            default -> "../swagger-ui/index.html";
        };
        return ResponseEntity.status(HttpStatus.FOUND)
                .location(URI.create(address))
                .build();
    }
}
