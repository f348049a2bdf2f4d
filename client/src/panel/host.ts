import type { Form, ToHost } from './messages.ts';

declare function acquireVsCodeApi(): {
  postMessage: (message: ToHost) => void;
  getState: () => Form | undefined;
  setState: (form: Form) => void;
};

const host = acquireVsCodeApi();

export function send(message: ToHost): void {
  host.postMessage(message);
}

export function storedForm(): Form | undefined {
  return host.getState();
}

export function submitForm(form: Form): void {
  host.setState(form);
  send({ type: 'form', form });
}
