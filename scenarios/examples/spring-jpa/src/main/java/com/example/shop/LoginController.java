package com.example.shop;

import java.time.Duration;
import java.time.Instant;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.oauth2.jose.jws.MacAlgorithm;
import org.springframework.security.oauth2.jwt.JwsHeader;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;
import org.springframework.security.oauth2.jwt.JwtEncoder;
import org.springframework.security.oauth2.jwt.JwtEncoderParameters;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class LoginController {
  record Account(String username, String password) {}

  record Session(String accessToken) {}

  private final AuthenticationManager users;
  private final JwtEncoder tokens;

  LoginController(AuthenticationManager users, JwtEncoder tokens) {
    this.users = users;
    this.tokens = tokens;
  }

  @PostMapping("/login")
  Session login(@RequestBody Account account) {
    var attempt = new UsernamePasswordAuthenticationToken(account.username(), account.password());
    JwtClaimsSet claims =
        JwtClaimsSet.builder()
            .subject(users.authenticate(attempt).getName())
            .expiresAt(Instant.now().plus(Duration.ofHours(1)))
            .build();
    JwsHeader header = JwsHeader.with(MacAlgorithm.HS256).build();
    return new Session(tokens.encode(JwtEncoderParameters.from(header, claims)).getTokenValue());
  }
}
