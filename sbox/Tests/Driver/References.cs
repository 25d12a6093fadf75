using System.Collections.Immutable;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;

namespace Driver;

/// <summary>
/// Lists the assemblies, types and members that an assembly uses, spelled as the engine's whitelist spells them.
/// </summary>
sealed class References(MetadataReader reader) : ISignatureTypeProvider<string, object?>
{
    public static IEnumerable<string> Of(Assembly assembly)
    {
        using var file = new PEReader(File.OpenRead(assembly.Location));
        return [.. new References(file.GetMetadataReader()).All().Distinct().Order(StringComparer.Ordinal)];
    }

    IEnumerable<string> All() =>
    [
        .. reader.AssemblyReferences.Select(handle => reader.GetString(reader.GetAssemblyReference(handle).Name)),
        .. reader.TypeReferences.Select(Qualified),
        .. reader.MemberReferences.Select(handle => Spell(reader.GetMemberReference(handle))).OfType<string>(),
    ];

    string? Spell(MemberReference member)
    {
        var owner = member.Parent.Kind == HandleKind.TypeSpecification
            ? GenericTypeOf((TypeSpecificationHandle)member.Parent)
            : member.Parent;
        if (owner.Kind != HandleKind.TypeReference) return null;

        var name = $"{Qualified((TypeReferenceHandle)owner)}.{reader.GetString(member.Name)}";
        if (member.GetKind() == MemberReferenceKind.Field) return name;
        var parameters = member.DecodeMethodSignature(this, null).ParameterTypes;
        return parameters.IsEmpty ? $"{name}()" : $"{name}( {string.Join(", ", parameters)} )";
    }

    EntityHandle GenericTypeOf(TypeSpecificationHandle handle)
    {
        var signature = reader.GetBlobReader(reader.GetTypeSpecification(handle).Signature);
        if (signature.ReadSignatureTypeCode() != SignatureTypeCode.GenericTypeInstance) return default;
        signature.ReadSignatureTypeCode();
        return signature.ReadTypeHandle();
    }

    /// <summary>The whitelist names the assembly that holds a type, and not the one that forwards to it.</summary>
    string Qualified(TypeReferenceHandle handle)
    {
        var scope = reader.GetTypeReference(handle).ResolutionScope;
        while (scope.Kind == HandleKind.TypeReference)
            scope = reader.GetTypeReference((TypeReferenceHandle)scope).ResolutionScope;
        var name = GetTypeFromReference(reader, handle, 0);
        var forwarder = Assembly.Load(reader.GetAssemblyReference((AssemblyReferenceHandle)scope).GetAssemblyName());
        return $"{forwarder.GetType(name.Replace('/', '+'), throwOnError: true)!.Assembly.GetName().Name}/{name}";
    }

    public string GetTypeFromReference(MetadataReader _, TypeReferenceHandle handle, byte kind)
    {
        var type = reader.GetTypeReference(handle);
        return type.ResolutionScope.Kind == HandleKind.TypeReference
            ? $"{GetTypeFromReference(reader, (TypeReferenceHandle)type.ResolutionScope, kind)}/{reader.GetString(type.Name)}"
            : $"{reader.GetString(type.Namespace)}.{reader.GetString(type.Name)}".TrimStart('.');
    }

    public string GetPrimitiveType(PrimitiveTypeCode code) => $"System.{code}";
    public string GetSZArrayType(string element) => $"{element}[]";
    public string GetByReferenceType(string element) => $"{element}&";
    public string GetGenericInstantiation(string type, ImmutableArray<string> arguments) =>
        $"{type}<{string.Join(",", arguments)}>";
    public string GetGenericTypeParameter(object? _, int index) => $"!{index}";
    public string GetGenericMethodParameter(object? _, int index) => $"!!{index}";
    public string GetModifiedType(string modifier, string type, bool isRequired) => type;

    // No safe call to another assembly has these in its signature.
    public string GetTypeFromDefinition(MetadataReader _, TypeDefinitionHandle handle, byte kind) =>
        throw new NotSupportedException();
    public string GetTypeFromSpecification(MetadataReader _, object? context, TypeSpecificationHandle handle, byte kind) =>
        throw new NotSupportedException();
    public string GetArrayType(string element, ArrayShape shape) => throw new NotSupportedException();
    public string GetPointerType(string element) => throw new NotSupportedException();
    public string GetPinnedType(string element) => throw new NotSupportedException();
    public string GetFunctionPointerType(MethodSignature<string> signature) => throw new NotSupportedException();
}
