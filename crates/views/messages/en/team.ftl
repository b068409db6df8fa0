qa-on-security = QA says of the OWASP Top 10:
land-regression-tests = Tests added for findings
awaits-readers = The changes are reviewed once you approve. You are asked again only if the review objects or changes the text.
roster-design-calls = Agent calls in the whole run: { $total }, if nothing is sent back or revised and no third round opens.
roster-run-calls =
    Agent calls in the whole run: about { $total } with one slice, and { $per_slice } more for each further slice.
    That is if nothing is sent back or revised, and no third round opens.
