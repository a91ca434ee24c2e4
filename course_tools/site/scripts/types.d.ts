// What passes between a page and browser/session.py.
type PythonRequest = { kind: string; [detail: string]: unknown };
type Output = { html: Html } | { text: string } | { quiz: string; spec: QuestionSpec };

// The search index: each passage's address, page, heading and words.
declare const coursePassages: [string, string, string, string][];
