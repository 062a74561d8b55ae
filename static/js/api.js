import { csrfToken } from "./csrf.js";

SwaggerUIBundle({
  dom_id: "#api",
  url: document.getElementById("api").dataset.schema,
  validatorUrl: null,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
