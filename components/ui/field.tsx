"use client";

import { createContext, use, useId, type ReactElement, type ReactNode } from "react";
import { cn } from "./cn";

interface ControlProps {
  id?: string;
  name?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
}

const ControlContext = createContext<ControlProps>({});

/** Messages by field name. A form provides them, and each named field shows its own. */
export const FieldErrorsContext = createContext<Readonly<Record<string, string>>>({});

/** The attributes that tie a control to the label, hint and error of the field around it. */
export function useFieldControl(): ControlProps {
  return use(ControlContext);
}

interface FieldProps {
  label: ReactNode;
  /** The form's name for the value. */
  name?: string;
  hint?: ReactNode;
  error?: string | null;
  optional?: boolean;
  className?: string;
  children: ReactNode;
}

export function Field({ label, name, hint, error, optional, className, children }: FieldProps): ReactElement {
  const id = useId();
  const formErrors = use(FieldErrorsContext);
  const message = error ?? (name && formErrors[name]);
  const noteId = message || hint ? `${id}-note` : undefined;
  return (
    <div data-field={name} className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <div className="flex items-baseline justify-between gap-2 text-xs">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {optional && <span className="text-faint">Optional</span>}
      </div>
      <ControlContext value={{ id, name, "aria-describedby": noteId, "aria-invalid": message ? true : undefined }}>
        {children}
      </ControlContext>
      {message && <FieldError id={noteId}>{message}</FieldError>}
      {!message && hint && (
        <p id={noteId} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function FieldError({ id, children }: { id?: string; children: ReactNode }): ReactElement {
  return (
    <p id={id} role="alert" className="text-xs text-danger">
      {children}
    </p>
  );
}
