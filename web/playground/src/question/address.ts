// Keeps the question and the address in step, so that reload, Back and a shared link all work.

import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { contentOf } from "./files.ts";
import { BadLink, fromLink, toLink } from "./link.ts";
import { type ChosenFile, GAME, type Question } from "./question.ts";

/** Changes in a row with the same `gesture`, such as typing in one field, are one step for Back. */
export type Change = (patch: Partial<Question>, gesture?: string) => void;

export interface Address {
  question: Question;
  /** Why the address could not be read. The question is then the page's first. */
  badLink: string | null;
}

/** A browser refuses very frequent changes of address, so one that did not take is tried again after this long. */
const RETRY_MS = 1000;

export function useAddress(): [Address, Change] {
  const [address, setAddress] = useState(readAddress);
  const latest = useRef<{ question: Question; gesture?: string; retry?: number }>({ question: address.question });

  useEffect(() => {
    const follow = (): void => {
      const read = readAddress();
      window.clearTimeout(latest.current.retry);
      latest.current = { question: read.question };
      setAddress(read);
    };
    window.addEventListener("popstate", follow);
    return () => window.removeEventListener("popstate", follow);
  }, []);

  const change: Change = useCallback((patch, gesture) => {
    // A place in one list means nothing in another.
    const question = { ...latest.current.question, start: "", ...patch };
    const isNewStep = gesture === undefined || gesture !== latest.current.gesture;
    window.clearTimeout(latest.current.retry);
    latest.current = { question, gesture };
    const write = (isNewStep: boolean): void => {
      if (!writeAddress(question, isNewStep)) {
        latest.current.retry = window.setTimeout(write, RETRY_MS, false);
      }
    };
    write(isNewStep);
    setAddress({ question, badLink: null });
  }, []);

  return [address, change];
}

/** The file is no part of the link. It goes with this tab's entry in the history. */
function readAddress(): Address {
  try {
    const file: ChosenFile | null = history.state?.file ?? null;
    return { question: { ...fromLink(location.hash), file: file && contentOf(file) ? file : null }, badLink: null };
  } catch (error) {
    if (error instanceof BadLink) {
      return { question: GAME, badLink: error.message };
    }
    throw error;
  }
}

function writeAddress(question: Question, isNewStep: boolean): boolean {
  const link = toLink(question);
  try {
    history[isNewStep ? "pushState" : "replaceState"]({ file: question.file }, "", link);
  } catch {
    return false;
  }
  return location.hash === link;
}
