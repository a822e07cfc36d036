// Text from the service or the learner reaches the page only through textContent.

const element = (id) => document.getElementById(id);

const MICROPHONE_PROBLEMS = {
  NotAllowedError: "The microphone was refused. Allow it in the browser's settings for this page",
  NotFoundError: "No microphone was found. Connect one",
  NotReadableError: "Another program is using the microphone. Close it",
  Insecure: "Browsers allow the microphone only over https or on localhost. Open the page that way",
};

let service = null; // the answer of /health
let token = "";
let stopRecording = null; // set while the microphone is open
let attempt = 0; // an answer that comes after the learner has moved on is dropped

async function call(path, { body, headers } = {}) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
    body,
  }).catch(() => {
    throw new Error("The service cannot be reached. Check that it is running, and try again.");
  });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  const message = answer.detail ?? `The service answered with error ${response.status}.`;
  throw Object.assign(new Error(message), { status: response.status });
}

function tell({ progress = "", problem = "" }) {
  element("progress").textContent = progress;
  element("problem").textContent = problem;
}

function beginAttempt(progress) {
  stopRecording?.();
  element("result").hidden = true;
  element("playback").pause();
  tell({ progress });
  return ++attempt;
}

async function grade(path, request, recording) {
  const mine = beginAttempt("Checking…");
  try {
    const result = await call(path, request);
    if (mine === attempt) showResult(result, recording);
  } catch (error) {
    if (mine === attempt) tell({ problem: error.message });
  }
}

function gradeTyped() {
  const answer = { prompt: element("prompts").value, transcript: element("typed").value };
  const body = JSON.stringify({ ...answer, typed: true });
  grade("grade", { body, headers: { "Content-Type": "application/json" } });
}

function gradeRecording(file) {
  if (file.size > service.max_megabytes * 1e6) {
    beginAttempt();
    tell({ problem: `The file is larger than the limit of ${service.max_megabytes} MB.` });
    return;
  }
  const body = new FormData();
  body.set("prompt", element("prompts").value);
  body.set("recording", file);
  grade("grade/recording", { body }, file);
}

function showResult(result, recording) {
  const accepted = result.judgement === "accept";
  tell({});
  element("result").className = `card ${result.judgement}`;
  element("judgement").textContent = accepted ? "✓ Accepted" : "✗ Not accepted";
  element("reason").textContent = result.reason;
  element("heard-label").textContent = recording ? "What was heard" : "Your answer";
  // An accepted answer has no wrong words, and neither has silence.
  const marking = !accepted && result.hypothesis;
  showWords("heard", result.differences, "heard", marking && "del");
  showWords("nearest", result.differences, "expected", marking && "ins");
  const playback = element("playback");
  URL.revokeObjectURL(playback.src);
  playback.hidden = !recording;
  if (recording) playback.src = URL.createObjectURL(recording);
  element("result").hidden = false;
  element("result").scrollIntoView({ block: "nearest" });
}

function showWords(id, differences, side, markTag) {
  const words = differences.filter((step) => step[side]).flatMap((step) => {
    const word = document.createElement(markTag && step.kind !== "same" ? markTag : "span");
    word.textContent = step[side];
    return [word, " "];
  });
  element(id).replaceChildren(...(words.length ? words : ["(nothing)"]));
}

async function record() {
  const mine = beginAttempt("Waiting for the microphone…");
  let stream;
  try {
    if (!navigator.mediaDevices) throw { name: "Insecure" };
    // Noise suppression is made for telephone calls, and clips quiet word endings.
    const audio = { echoCancellation: false, noiseSuppression: false };
    stream = await navigator.mediaDevices.getUserMedia({ audio });
  } catch (error) {
    const cause = MICROPHONE_PROBLEMS[error.name] ?? "The microphone does not work. Try again";
    if (mine === attempt) tell({ problem: `${cause}, or upload a file or type your answer.` });
    return;
  }
  const release = () => stream.getTracks().forEach((track) => track.stop());
  if (mine !== attempt) return release();

  const recorder = new MediaRecorder(stream);
  const timer = setTimeout(() => stopRecording(), Math.max(service.max_seconds - 1, 0.5) * 1000);
  stopRecording = () => {
    stopRecording = null;
    clearTimeout(timer);
    recorder.stop();
    release();
    showRecording(false);
  };
  recorder.ondataavailable = ({ data }) => {
    const suffix = data.type.match(/\/(\w+)/)?.[1] ?? "webm";
    if (mine === attempt) gradeRecording(new File([data], `answer.${suffix}`, { type: data.type }));
  };
  recorder.start();
  showRecording(true);
  tell({ progress: "Recording. Speak now." });
}

function showRecording(active) {
  element("record").textContent = active ? "Stop and check" : "Record your answer";
  element("record").classList.toggle("recording", active);
}

function showPrompt() {
  beginAttempt();
  element("prompt").textContent = element("prompts").value;
  element("typed").value = "";
}

async function start() {
  try {
    service = await call("health");
    const { prompts } = await call("prompts");
    if (!prompts.length) throw new Error("This model only scores topic, and has no exercises.");
    element("prompts").replaceChildren(...prompts.map((prompt) => new Option(prompt, prompt)));
  } catch (error) {
    const locked = error.status === 401;
    element("sign-in").hidden = !locked;
    tell({ problem: locked ? token && "That is not the service's token." : error.message });
    if (locked) element("token").focus();
    return;
  }
  element("sign-in").hidden = true;
  element("exercise").hidden = false;
  element("typed").maxLength = service.max_characters;
  if (service.hears) {
    element("speaking").hidden = false;
    element("typed-label").textContent = "Or type it";
    element("privacy").textContent = service.keeps_recordings
      ? "This service keeps your recordings."
      : "Your recordings are not kept.";
  }
  showPrompt();
  if (token) element("prompts").focus();
}

function onSubmit(id, action) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

onSubmit("typing", gradeTyped);
onSubmit("sign-in", () => {
  // fetch throws on a header that is not Latin-1, and no such text can be the token.
  token = element("token").value.trim().replace(/[^!-~]/g, "?");
  start();
});
element("prompts").addEventListener("change", showPrompt);
element("next").addEventListener("click", () => {
  const prompts = element("prompts");
  prompts.selectedIndex = (prompts.selectedIndex + 1) % prompts.length;
  showPrompt();
});
element("record").addEventListener("click", () => (stopRecording ?? record)());
element("choose").addEventListener("click", () => element("file").click());
element("file").addEventListener("change", ({ target }) => {
  if (target.files.length) gradeRecording(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
});
start();
