package dev.likes.service.runtime.settings;

import java.util.List;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The settings under {@code likes.xxl-job}. The executor is off until it has an admin's address. */
public record XxlJobSettings(
        @DefaultValue List<String> adminAddresses,
        @DefaultValue("") String accessToken,
        @DefaultValue("9999") int port,
        @DefaultValue("") String bindAddress,
        @DefaultValue("") String advertisedUrl,
        @DefaultValue("like-service") String appName,
        @DefaultValue("") String logPath) {

    public XxlJobSettings {
        adminAddresses.forEach(address -> Checks.httpUrl(address, "xxl-job.admin-addresses"));
        if (!adminAddresses.isEmpty()) {
            Checks.require(
                    !accessToken.isEmpty(), "xxl-job.access-token", "is needed with likes.xxl-job.admin-addresses");
            // An admin has one token for all its executors, so its length is not ours to choose.
            Checks.headerValue(accessToken, "xxl-job.access-token");
            Checks.require(
                    !accessToken.equals("default_token"),
                    "xxl-job.access-token",
                    "is the default that xxl-job publishes; give the admin and its executors another");
        }
        Checks.require(port >= 1 && port <= 65535, "xxl-job.port", "must be from 1 to 65535");
        Checks.require(!appName.isBlank(), "xxl-job.app-name", "must not be empty");
        if (!advertisedUrl.isEmpty()) {
            Checks.httpUrl(advertisedUrl, "xxl-job.advertised-url");
        }
    }

    public boolean enabled() {
        return !adminAddresses.isEmpty();
    }
}
