// Ends TLS and asks for the API key, as a hosted Temporal does, and prints its own address.
import { readFileSync } from "node:fs";
import { connect, createSecureServer } from "node:http2";

const UNAUTHENTICATED = 16;
const temporal = connect(`http://${process.argv[2]}`);
const gateway = createSecureServer({ key: readFileSync("key.pem"), cert: readFileSync("certificate.pem") });

gateway.on("stream", (caller, headers) => {
  caller.on("error", () => {});
  if (headers.authorization !== "Bearer made-up") {
    const refusal = { "content-type": "application/grpc", "grpc-status": UNAUTHENTICATED, "grpc-message": "unknown key" };
    return caller.respond(refusal, { endStream: true });
  }
  const call = temporal.request({ ...headers, ":scheme": "http" }).on("error", () => {});
  let trailers = {};
  call.on("trailers", (given) => (trailers = given));
  caller.on("wantTrailers", () => caller.sendTrailers(trailers));
  call.on("response", (response) => {
    if (caller.destroyed) return;
    const isWhole = "grpc-status" in response;
    caller.respond(response, { endStream: isWhole, waitForTrailers: !isWhole });
    if (!isWhole) call.pipe(caller);
  });
  caller.pipe(call);
});
gateway.listen(0, "127.0.0.1", () => console.log(`127.0.0.1:${gateway.address().port}`));
