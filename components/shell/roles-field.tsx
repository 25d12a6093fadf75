"use client";

import { use, type ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { FieldError, FieldErrorsContext } from "@/components/ui/field";
import { ROLES, type Role } from "@/lib/access/roles";

const ROLE_TEXT: Record<Role, { label: string; hint: string }> = {
  admin: { label: "Admin", hint: "Everything, including access, sheets and staff." },
  designer: { label: "Designer", hint: "Uploads models and publishes their seat layouts." },
  support: { label: "Support", hint: "Reads everything, and rescues stuck players." },
};

interface RolesFieldProps {
  value: readonly Role[];
  onChange: (roles: Role[]) => void;
  choices?: readonly Role[];
}

export function RolesField({ value, onChange, choices = ROLES }: RolesFieldProps): ReactElement {
  const error = use(FieldErrorsContext).roles;
  return (
    <fieldset data-field="roles" className="flex flex-col gap-2">
      <legend className="mb-1.5 text-xs font-medium">Roles</legend>
      {choices.map((role) => (
        <Checkbox
          key={role}
          {...ROLE_TEXT[role]}
          checked={value.includes(role)}
          onChange={(checked) =>
            onChange(choices.filter((other) => (other === role ? checked : value.includes(other))))
          }
        />
      ))}
      {error && <FieldError>{error}</FieldError>}
    </fieldset>
  );
}

export function RoleBadges({ roles }: { roles: readonly Role[] }): ReactElement {
  return (
    <span className="flex flex-wrap gap-1">
      {roles.map((role) => (
        <Badge key={role} tone={role === "admin" ? "accent" : "neutral"}>
          {ROLE_TEXT[role].label}
        </Badge>
      ))}
    </span>
  );
}
