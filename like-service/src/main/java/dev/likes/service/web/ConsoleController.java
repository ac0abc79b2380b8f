package dev.likes.service.web;

import java.net.URI;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** The operator's page. It is open to all and holds no data: its scripts ask for the admin token. */
@Controller
class ConsoleController {

    @GetMapping("/console")
    ResponseEntity<Resource> console() {
        return ResponseEntity.ok()
                .contentType(MediaType.TEXT_HTML)
                .header(
                        "Content-Security-Policy",
                        "default-src 'self'; img-src data:; form-action 'none'; frame-ancestors 'none'")
                .body(new ClassPathResource("console.html"));
    }

    /** The page's addresses are relative, and count on there being no slash. */
    @GetMapping("/console/")
    ResponseEntity<Void> withSlash() {
        return ResponseEntity.status(HttpStatus.FOUND)
                .location(URI.create("../console"))
                .build();
    }
}
